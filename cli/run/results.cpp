#include "listing.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "errors.hpp"

namespace backtrack::cli::detail {
namespace {

constexpr std::size_t mostPanels = 1000;
constexpr std::uint64_t tailLength = 4096;

std::string tailDigest(const File& file, std::uint64_t end) {
  const auto length = std::min(end, tailLength);
  return digest(file.readAt(end - length, length));
}

}  // namespace

File openOutput(const CommonOptions& options) {
  if (!options.output || *options.output == "-") return File::standardOutput();
  return {*options.output, (options.checkpoint ? O_RDWR : O_WRONLY) | O_CREAT};
}

void writeFromStart(const File& output, std::string_view text) {
  if (output.descriptor() != STDOUT_FILENO && output.isRegular()) output.truncate(0);
  output.write(text);
}

std::string drawingText(const Drawing& drawing) {
  if (const auto* text = std::get_if<std::string>(&drawing)) {
    return text->substr(0, text->find_last_not_of('\n') + 1);
  }
  const auto& picture = std::get<Picture>(drawing);
  const auto widthOf = [](const Picture::Cell& cell) -> std::size_t {
    const auto startsCharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
    return std::max<std::ptrdiff_t>(std::ranges::count_if(cell.text, startsCharacter), 1);
  };
  std::size_t width = 1;
  for (const auto& cell : picture.cells) width = std::max(width, widthOf(cell));
  std::string text;
  for (std::size_t index = 0; index < picture.rows() * picture.columns; ++index) {
    const auto& cell = picture.cells[index];
    if (index > 0) text += index % picture.columns == 0 ? '\n' : ' ';
    text.append(width - widthOf(cell), ' ').append(cell.text.empty() ? "." : cell.text);
  }
  return text;
}

Framing Listing::framingOf(const std::string& format) {
  if (format == "line") return {"", "\n"};
  if (format == "json") return {",", ""};
  if (format == "svg") return {"", ""};
  return {"\n", "\n"};
}

Listing::Listing(const CommonOptions& options, Console& console, const std::string& format,
                 const std::optional<OutputMark>& mark, std::uint64_t solutionsBefore)
    : file_(openOutput(options)),
      console_(console),
      format_(format),
      framing_(framingOf(format)),
      first_(!mark || solutionsBefore == 0) {
  if (mark && mark->bytes > 0) {
    if (file_.size() < mark->bytes || tailDigest(file_, mark->bytes) != mark->tail) {
      fail(file_.name(), " is not the file that the checkpoint was written with, or has changed");
    }
    written_ = mark->bytes;
    file_.truncate(written_);
  }
}

void Listing::write(const TextBatch& batch, std::size_t begin, std::size_t end) {
  const auto slice = [&](std::size_t from, std::size_t to) {
    const std::size_t start = from == 0 ? 0 : batch.ends[from - 1];
    return std::string_view(batch.text).substr(start, batch.ends[to - 1] - start);
  };
  if (begin == end) return;
  if (format_ != "svg") {
    put(slice(begin, end).substr(std::exchange(first_, false) ? framing_.separator.size() : 0));
    return;
  }
  if (panels_.size() + end - begin > mostPanels) {
    fail("--format svg draws at most ", mostPanels, " solutions; add --limit");
  }
  for (; begin < end; ++begin) panels_.emplace_back(slice(begin, begin + 1));
}

void Listing::writeOne(std::string_view solution) {
  TextBatch batch{concat(framing_.separator, solution, framing_.terminator), {}};
  batch.ends.push_back(batch.text.size());
  write(batch, 0, 1);
}

void Listing::close() {
  put(format_ == "json" ? "]\n" : "");
  if (format_ == "svg") put(svgSheet(panels_));
  file_.close();
}

OutputMark Listing::mark() const {
  file_.sync();
  return {written_, tailDigest(file_, written_)};
}

void Listing::put(std::string_view text) {
  if (console_.isTerminal() && ::isatty(file_.descriptor()) != 0) console_.clearProgress();
  if (written_ == 0) {
    const std::string_view opening = format_ == "json" ? "[" : "";
    writeFromStart(file_, opening);
    written_ = opening.size();
  }
  file_.write(text);
  written_ += text.size();
}

}  // namespace backtrack::cli::detail
