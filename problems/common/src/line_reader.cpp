#include <backtrack/problems/line_reader.hpp>

#include <algorithm>
#include <sstream>
#include <system_error>

#include "decoder.hpp"

namespace backtrack {
namespace {

constexpr std::string_view utf8ByteOrderMark = "\xEF\xBB\xBF";
constexpr std::streamsize largestRead = 1 << 16;

}  // namespace

LineReader::LineReader(std::istream& input, std::size_t maxLineBytes)
    : input_(&input),
      maxLineBytes_(maxLineBytes),
      decoder_(std::make_unique<input::detail::Decoder>()) {}

LineReader::LineReader(std::string text, std::size_t maxLineBytes)
    : owned_(std::make_unique<std::istringstream>(std::move(text))),
      input_(owned_.get()),
      maxLineBytes_(maxLineBytes),
      decoder_(std::make_unique<input::detail::Decoder>()) {}

LineReader::LineReader(LineReader&& other) noexcept = default;
LineReader& LineReader::operator=(LineReader&& other) noexcept = default;
LineReader::~LineReader() = default;

std::optional<std::string_view> LineReader::next() {
  while (true) {
    if (afterReturn_ && start_ < text_.size()) {
      if (text_[start_] == '\n') searched_ = ++start_;
      afterReturn_ = false;
    }
    const std::size_t end = findLineEnd();
    if (end < text_.size()) return takeLine(end);
    if (!decoder_->fault().empty()) refuse(decoder_->fault());
    if (ended_) break;
    // The slack is for a byte-order mark and a Ctrl-Z, which are no part of the line.
    if (end - start_ > 4 && end - start_ - 4 > maxLineBytes_) refuseLongLine();
    refill();
  }
  while (text_.size() > start_ && text_.back() == input::detail::dosEndOfFile) text_.pop_back();
  const std::string_view rest = std::string_view(text_).substr(start_);
  if (rest.empty() || rest == utf8ByteOrderMark) return std::nullopt;
  return takeLine(text_.size());
}

// Each kind of ending is searched for once, however many lines lie before its next occurrence.
std::size_t LineReader::findLineEnd() {
  const std::string_view text = text_;
  const auto advance = [&](std::size_t& position, char ending) {
    position = std::max(position, searched_);
    if (position < text.size() && text[position] != ending) {
      position = std::min(text.find(ending, position), text.size());
    }
  };
  advance(nextFeed_, '\n');
  advance(nextReturn_, '\r');
  searched_ = std::min(nextFeed_, nextReturn_);
  return searched_;
}

std::string_view LineReader::takeLine(std::size_t end) {
  std::string_view line(text_.data() + start_, end - start_);
  std::size_t mark = std::string_view::npos;
  if (mayHoldMark_) {
    while (line.starts_with(utf8ByteOrderMark)) line.remove_prefix(utf8ByteOrderMark.size());
    mark = line.find(utf8ByteOrderMark);
  }
  if (line.size() > maxLineBytes_) refuseLongLine();
  if (!midLine_) ++lineNumber_;

  // A mark inside a line is where a file with no final newline was joined to the next one.
  midLine_ = mark != std::string_view::npos;
  if (midLine_) {
    start_ = end - line.size() + mark;
    return line.substr(0, mark);
  }
  afterReturn_ = end < text_.size() && text_[end] == '\r';
  searched_ = start_ = std::min(end + 1, text_.size());
  return line;
}

void LineReader::refill() {
  text_.erase(0, start_);
  if (text_.empty()) mayHoldMark_ = false;
  start_ = 0;
  searched_ = nextFeed_ = nextReturn_ = text_.size();

  ended_ = !readReadyBytes();
  decoder_->decode(bytes_, text_, ended_);
  mayHoldMark_ = mayHoldMark_ || text_.find(utf8ByteOrderMark[0], searched_) != std::string::npos;
}

// Waits for one byte, then takes those that came with it. False at the end of the stream.
bool LineReader::readReadyBytes() {
  std::string reason;
  if (!input_->fail()) {
    try {
      std::streambuf& source = *input_->rdbuf();
      if (source.sgetc() == std::char_traits<char>::eof()) return false;
      const std::streamsize ready = std::clamp<std::streamsize>(source.in_avail(), 1, largestRead);
      const std::size_t kept = bytes_.size();
      bytes_.resize(kept + ready);
      bytes_.resize(kept + source.sgetn(bytes_.data() + kept, ready));
      return bytes_.size() > kept;
    } catch (const std::system_error& error) {
      reason = ": " + error.code().message();
    } catch (const std::runtime_error& error) {
      reason = std::string(": ") + error.what();
    }
  }
  refuse("cannot read the input" + reason);
}

void LineReader::refuse(const std::string& cause) const {
  throw InputError(lineNumber_ + 1, cause);
}

void LineReader::refuseLongLine() const {
  refuse("the line is longer than the limit of " + std::to_string(maxLineBytes_) + " bytes");
}

}  // namespace backtrack
