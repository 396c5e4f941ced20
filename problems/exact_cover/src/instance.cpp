#include <algorithm>
#include <backtrack/printing.hpp>
#include <backtrack/problems/detail/text.hpp>
#include <backtrack/problems/exact_cover/instance.hpp>
#include <limits>
#include <stdexcept>

namespace backtrack::cover {
namespace {

template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  throw std::invalid_argument(backtrack::printing::concat(parts...));
}

bool isPlainWord(std::string_view word) {
  const auto partsWords = [](char c) { return input::detail::isOneOf(c, " \t\n\r\v\f:|"); };
  return !word.empty() && std::ranges::none_of(word, partsWords);
}

constexpr std::size_t mostEntries = std::numeric_limits<std::int32_t>::max() / 2;

}  // namespace

std::size_t Instance::addItem(std::string_view name, bool primary) {
  if (!isPlainWord(name)) {
    refuse("'", name, "' cannot name an item: a name is not empty and has no space, ':' or '|'");
  }
  if (!itemOfName_.try_emplace(std::string(name), names_.size()).second) {
    refuse("the item '", name, "' is listed twice");
  }
  names_.emplace_back(name);
  primary_.push_back(primary);
  return names_.size() - 1;
}

Entry Instance::parseEntry(const std::string& text) {
  const auto colon = text.find(':');
  const auto item = itemOfName_.find(text.substr(0, colon));
  if (item == itemOfName_.end())
    refuse("unknown item ", input::detail::quote(text.substr(0, colon)));
  if (colon == std::string::npos) return {item->second, 0};

  const std::string color = text.substr(colon + 1);
  if (primary_[item->second]) refuse("the primary item '", item->first, "' cannot have a colour");
  const bool isColor = isPlainWord(color) || color == ":" || color == "|";  // as DLX2 allows
  if (!isColor) refuse("'", text, "' needs one colour after the ':'");
  const auto [known, isNew] = colorOfName_.try_emplace(color, colors_.size() + 1);
  if (isNew) colors_.push_back(color);
  return {item->second, known->second};
}

std::size_t Instance::addOption(std::span<const std::string> entries) {
  if (entries_.size() + entries.size() > mostEntries) refuse("more than 2^30 entries in all");
  std::vector<Entry> option;
  for (const auto& text : entries) option.push_back(parseEntry(text));

  auto sorted = option;
  std::ranges::sort(sorted, {}, &Entry::item);
  if (const auto twice = std::ranges::adjacent_find(sorted, {}, &Entry::item);
      twice != sorted.end()) {
    refuse("the item '", names_[twice->item], "' is twice in one option");
  }
  entries_.insert(entries_.end(), option.begin(), option.end());
  starts_.push_back(entries_.size());
  return optionCount() - 1;
}

bool Instance::hasPrimaryItem(std::size_t option) const {
  return std::ranges::any_of(this->option(option),
                             [&](Entry entry) { return primary_[entry.item]; });
}

std::string Instance::optionText(std::size_t index) const {
  std::string text;
  for (const auto [item, color] : option(index)) {
    text.append(text.empty() ? "" : " ").append(names_[item]);
    if (color != 0) text.append(":").append(colors_[color - 1]);
  }
  return text;
}

}  // namespace backtrack::cover
