#include "shown_cover.hpp"

#include <algorithm>
#include <backtrack/problems/exact_cover/text.hpp>
#include <boost/algorithm/hex.hpp>
#include <boost/nowide/utf/utf.hpp>
#include <sstream>

#include "commands.hpp"

namespace backtrack::commands {
namespace {

/// An entry's colour, or a dot if it has none, for each entry of an option.
std::vector<std::string> entryTexts(const cover::Instance& instance, std::size_t option) {
  std::vector<std::string> texts;
  std::istringstream words(instance.optionText(option));
  for (std::string word; words >> word;) {
    const auto colon = word.find(':');
    texts.push_back(colon == std::string::npos ? "●" : word.substr(colon + 1));
  }
  return texts;
}

}  // namespace

std::vector<std::size_t> ShownCover::state() const {
  std::vector<std::size_t> numbers = indices();
  std::ranges::sort(numbers);
  for (std::size_t& number : numbers) ++number;
  return numbers;
}

bool ShownCover::fitsAMatrix() const {
  return instance().itemCount() <= 14 && instance().optionCount() <= 18;
}

Remark ShownCover::describe(std::uint32_t option) const {
  Remark remark{concat("option ", option + 1, " (", instance().optionText(option), ")")};
  if (!fitsAMatrix()) return remark;
  const std::size_t row = (option + 1) * (instance().itemCount() + 1);
  for (const cover::Entry entry : instance().option(option)) {
    remark.cells.push_back(row + 1 + entry.item);
  }
  return remark;
}

Consequences ShownCover::consequences() const {
  Consequences all = ExactCover::consequences();
  if (isSolution()) {
    for (const std::size_t number : state()) {
      all.solution += concat(all.solution.empty() ? "" : ", ", "option ", number, " (",
                             instance().optionText(number - 1), ")");
    }
  }
  if (all.failure.empty() || !fitsAMatrix()) return all;
  Remark& last = all.failure.back();
  for (std::size_t item = 0; item < instance().itemCount(); ++item) {
    if (last.text.starts_with(concat("item ", instance().name(item), " "))) last.cells = {item + 1};
  }
  return all;
}

Picture ShownCover::draw() const {
  using Mark = Picture::Mark;
  const cover::Instance& all = instance();
  Picture picture;
  if (!fitsAMatrix()) {
    picture.trackers.push_back(
        {concat("Chosen: ", indices().size(), " of ", all.optionCount(), " options")});
    for (const std::size_t option : indices()) {
      picture.trackers.push_back({concat(option + 1, ": ", all.optionText(option))});
    }
    return picture;
  }

  std::vector<std::optional<std::uint32_t>> colors(all.itemCount());  // of the covered items
  for (const std::size_t option : indices()) {
    for (const auto [item, color] : all.option(option)) colors[item] = color;
  }
  const auto clashes = [&](cover::Entry entry) {
    return colors[entry.item] && (entry.color == 0 || entry.color != colors[entry.item]);
  };

  picture.columns = all.itemCount() + 1;
  picture.cells.resize(picture.columns * (all.optionCount() + 1));
  for (std::size_t item = 0; item < all.itemCount(); ++item) {
    const std::string name = all.isPrimary(item) ? all.name(item) : "(" + all.name(item) + ")";
    picture.cells[item + 1] = {name, colors[item] ? Mark::placed : Mark::given};
    if (!all.isPrimary(item))
      picture.trackers = {{"An item in brackets is secondary: it may stay uncovered."}};
  }
  for (std::size_t option = 0; option < all.optionCount(); ++option) {
    const auto entries = all.option(option);
    Mark mark = std::ranges::any_of(entries, clashes) ? Mark::attacked : Mark::none;
    if (std::ranges::count(indices(), option) > 0) mark = Mark::placed;
    const std::size_t row = (option + 1) * picture.columns;
    picture.cells[row] = {concat(option + 1), Mark::given};
    for (std::size_t at = 0; std::string & text : entryTexts(all, option)) {
      picture.cells[row + 1 + entries[at++].item] = {std::move(text), mark};
    }
  }
  return picture;
}

ExactCover withLegibleNames(const ExactCover& model) {
  namespace utf = boost::nowide::utf;
  const std::string text = cover::toText(model.instance());
  std::string legible;
  for (auto start = text.begin(), end = start; start != text.end(); start = end) {
    const bool isValid = utf::is_valid_codepoint(utf::utf_traits<char>::decode(end, text.end()));
    if (!isValid) end = start + 1;
    const std::string bytes(start, end);
    legible += isValid ? bytes : "\\x" + boost::algorithm::hex(bytes);
  }
  if (legible == text) return model;
  std::istringstream in(legible);
  return ExactCover(cover::read(in));
}

}  // namespace backtrack::commands
