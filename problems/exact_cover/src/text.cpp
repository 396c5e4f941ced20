#include <algorithm>
#include <backtrack/printing.hpp>
#include <backtrack/problems/detail/text.hpp>
#include <backtrack/problems/exact_cover/text.hpp>
#include <stdexcept>
#include <utility>
#include <vector>

#include "matrix.hpp"

namespace backtrack::cover {
namespace {

using reading::Lines;

/// The length of the space that starts the text, or 0. A no-break space comes with pasted text.
std::size_t spaceLength(std::string_view text) {
  if (text.starts_with("\u00A0")) return 2;
  return text.front() == ' ' || (text.front() >= '\t' && text.front() <= '\r') ? 1 : 0;
}

std::vector<std::string> wordsOf(std::string_view line) {
  std::vector<std::string> words;
  bool inWord = false;
  while (!line.empty()) {
    const std::size_t space = spaceLength(line);
    if (space == 0) (inWord ? words.back() : words.emplace_back()) += line.front();
    inWord = space == 0;
    line.remove_prefix(inWord ? 1 : space);
  }
  return words;
}

/// Whether a word is like DLX3's "2|item" or "2:3|item".
bool hasMultiplicity(const std::string& word) {
  const auto end = word.find_first_not_of("0123456789:");
  return end > 0 && end != std::string::npos && word[end] == '|' && end + 1 < word.size();
}

bool isCost(const std::string& word) { return word[0] == '|' && input::detail::isDigit(word[1]); }

void addItems(Instance& instance, const std::vector<std::string>& words) {
  bool primary = true;
  const auto add = [&](std::string_view name) {
    if (!name.empty()) primary ? instance.addPrimary(name) : instance.addSecondary(name);
  };
  for (const auto& word : words) {
    if (hasMultiplicity(word)) {
      throw std::invalid_argument(
          backtrack::printing::concat("multiplicities, as in '", word, "', are not supported"));
    }
    std::string_view rest = word;
    for (auto bar = rest.find('|'); bar != std::string_view::npos; bar = rest.find('|')) {
      add(rest.substr(0, bar));
      if (!std::exchange(primary, false))
        throw std::invalid_argument("a second '|' in the list of items");
      rest.remove_prefix(bar + 1);
    }
    add(rest);
  }
}

/// Whether an option shows that the line before it, which was taken for the items, holds counts.
bool followsCounts(const Instance& instance, const std::vector<std::string>& option) {
  if (instance.optionCount() > 0 || instance.itemCount() > 3 || option.size() < 2) return false;
  for (std::size_t item = 0; item < instance.itemCount(); ++item) {
    const std::string& name = instance.name(item);
    const bool isNumber = name.find_first_not_of("0123456789") == std::string::npos;
    if (!isNumber || !instance.isPrimary(item) || std::ranges::count(option, name) > 0)
      return false;
  }
  return true;
}

/// Removes a `//` comment and a closing `\`, and says whether there was the latter. Both are
/// ordinary characters in a colour.
bool stripMarks(std::vector<std::string>& words) {
  const auto startsComment = [](const std::string& word) {
    return word.find("//") < word.find(':');
  };
  if (const auto word = std::ranges::find_if(words, startsComment); word != words.end()) {
    word->resize(word->find("//"));
    words.erase(word->empty() ? word : word + 1, words.end());
  }
  if (words.empty() || !words.back().ends_with('\\') || words.back().find(':') != std::string::npos)
    return false;
  words.back().pop_back();
  if (words.back().empty()) words.pop_back();
  return true;
}

/// The words of the next list of items or option; none at the end.
std::vector<std::string> nextWords(Lines& lines, bool withMarks) {
  std::vector<std::string> words;
  while (const auto line = lines.next()) {
    auto more = wordsOf(*line);
    if (words.empty() && (more.empty() || more.front().front() == '|')) continue;
    const bool continues = withMarks && stripMarks(more);
    if (words.empty() && !continues && !more.empty()) return more;
    words.insert(words.end(), more.begin(), more.end());
    if (!continues && !words.empty()) break;
  }
  return words;
}

Instance readOptions(Lines& lines, bool withMarks, const WarningHandler& warn) {
  Instance instance;
  addItems(instance, nextWords(lines, withMarks));
  const std::size_t itemLine = std::max<std::size_t>(lines.number(), 1);
  if (instance.itemCount() == 0) throw InputError(itemLine, "no line lists the items");
  for (auto words = nextWords(lines, withMarks); !words.empty();
       words = nextWords(lines, withMarks)) {
    if (lines.isCommitted() && followsCounts(instance, words)) {
      throw InputError(itemLine, "this line holds counts, but the first line must list the items");
    }
    if (const auto cost = std::ranges::find_if(words, isCost); cost != words.end()) {
      throw std::invalid_argument("the costs of DLX5, as in '" + *cost + "', are not supported");
    }
    if (!instance.hasPrimaryItem(instance.addOption(words)) && warn) {
      warn(lines.number(), "an option with no primary item is skipped");
    }
  }
  return instance;
}

std::optional<Instance> tryOptions(Lines& lines, bool withMarks, const WarningHandler& warn) {
  lines.rewind();
  try {
    readOptions(lines, withMarks, {});  // a failed attempt must warn of nothing
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
  lines.rewind();
  return readOptions(lines, withMarks, warn);
}

}  // namespace

Instance read(std::istream& in, const WarningHandler& warn) {
  Lines lines(in);
  const auto hasMark = [](const std::string& word) {
    return word.find("//") != std::string::npos || word.ends_with('\\');
  };
  const bool hasMarks = std::ranges::any_of(nextWords(lines, false), hasMark);
  const std::size_t itemLine = lines.number();
  lines.rewind();
  const bool isMatrix = reading::startsMatrix(lines);
  // In Knuth's own format `//`, `\` and `1,0` can name items. A file that is valid so is read so.
  if (auto instance = hasMarks ? tryOptions(lines, false, warn) : std::nullopt) {
    if (warn)
      warn(itemLine,
           "'//' and '\\' are read as part of the items' names, since the file is valid so");
    return std::move(*instance);
  }
  if (auto instance = isMatrix ? tryOptions(lines, true, warn) : std::nullopt)
    return std::move(*instance);
  lines.rewind();
  lines.commit();
  try {
    return isMatrix ? reading::readMatrix(lines, warn) : readOptions(lines, true, warn);
  } catch (const std::invalid_argument& error) {
    throw InputError(lines.number(), error.what());
  }
}

std::string toText(const Instance& instance) {
  std::string text;
  std::string secondary;
  for (std::size_t item = 0; item < instance.itemCount(); ++item) {
    std::string& list = instance.isPrimary(item) ? text : secondary;
    list.append(list.empty() ? "" : " ").append(instance.name(item));
  }
  text.append(secondary.empty() ? "" : " | ").append(secondary).append("\n");
  for (std::size_t option = 0; option < instance.optionCount(); ++option) {
    text.append(instance.optionText(option)).append("\n");
  }
  return text;
}

}  // namespace backtrack::cover
