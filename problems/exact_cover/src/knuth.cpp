#include "knuth.hpp"

#include <algorithm>
#include <backtrack/printing.hpp>
#include <backtrack/problems/detail/text.hpp>
#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

namespace backtrack::cover::reading {
namespace {

/// The length of the space that starts the text, or 0. A no-break space comes with pasted text.
std::size_t spaceLength(std::string_view text) {
  if (text.starts_with("\u00A0")) return 2;
  return text.front() == ' ' || (text.front() >= '\t' && text.front() <= '\r') ? 1 : 0;
}

std::vector<std::string> namesIn(std::string_view line) {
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

/// Other programs have comments after `//` or `#`, and continue a line that ends in `\`. To
/// Knuth's, these marks are ordinary characters in a name.
enum class Marks {
  asNames,
  asMarks,         // a `#` needs a space after it, so `#1` can be the first item
  asMarksAnyHash,  // `#title` is a comment too
};

/// Most lines have no such character, and so need no search for marks in each word.
bool isInMark(char symbol) { return input::detail::isOneOf(symbol, "/#\\"); }

/// Gives the words of the list of items, and then of each option.
class Statements {
 public:
  Statements(Lines& lines, Marks marks) : lines_(lines), marks_(marks) { lines.rewind(); }

  /// None at the end.
  std::vector<std::string> next() {
    std::vector<std::string> words;
    while (const auto line = lines_.next()) {
      auto more = namesIn(*line);
      if (words.empty() && (more.empty() || more.front().front() == '|')) continue;
      const bool mayHaveMarks = marks_ != Marks::asNames && std::ranges::any_of(*line, isInMark);
      const bool continues = mayHaveMarks && stripMarks(more);
      if (words.empty() && !continues && !more.empty()) return more;
      words.insert(words.end(), more.begin(), more.end());
      if (!continues && !words.empty()) break;
    }
    return words;
  }

  /// From now on, an item such as `#1` starts no comment.
  void knowItems(const Instance& instance) {
    for (std::size_t item = 0; item < instance.itemCount(); ++item) {
      if (instance.name(item).starts_with('#')) itemsWithHash_.insert(instance.name(item));
    }
  }

 private:
  bool isHashComment(const std::string& word, bool startsLine) const {
    if (!word.starts_with('#') || itemsWithHash_.contains(word.substr(0, word.find(':'))))
      return false;
    return word == "#" || (startsLine && marks_ == Marks::asMarksAnyHash && itemsWithHash_.empty());
  }

  /// Removes a comment and a closing `\`, and says whether there was the latter. All marks are
  /// ordinary characters in a colour.
  bool stripMarks(std::vector<std::string>& words) const {
    for (std::size_t place = 0; place < words.size(); ++place) {
      std::string& word = words[place];
      const std::size_t start = isHashComment(word, place == 0) ? 0 : word.find("//");
      if (start >= word.find(':')) continue;
      word.resize(start);
      words.resize(start == 0 ? place : place + 1);
    }
    if (words.empty() || !words.back().ends_with('\\') ||
        words.back().find(':') != std::string::npos)
      return false;
    words.back().pop_back();
    if (words.back().empty()) words.pop_back();
    return true;
  }

  Lines& lines_;
  Marks marks_;
  std::set<std::string> itemsWithHash_;
};

Reading readStatements(Lines& lines, Marks marks) {
  Reading reading;
  Instance& instance = reading.instance;
  Statements statements(lines, marks);
  const auto failAt = [&](std::size_t line, const std::string& cause) {
    reading.fault.emplace(std::max<std::size_t>(line, 1), cause);
    return std::move(reading);
  };
  try {
    addItems(instance, statements.next());
    const std::size_t itemLine = lines.number();
    if (instance.itemCount() == 0) return failAt(itemLine, "no line lists the items");
    statements.knowItems(instance);
    for (auto words = statements.next(); !words.empty(); words = statements.next()) {
      if (followsCounts(instance, words))
        return failAt(itemLine, "this line holds counts, but the first line must list the items");
      if (const auto cost = std::ranges::find_if(words, isCost); cost != words.end())
        return failAt(lines.number(),
                      "the costs of DLX5, as in '" + *cost + "', are not supported");
      if (!instance.hasPrimaryItem(instance.addOption(words)))
        reading.warnings.push_back({lines.number(), "an option with no primary item is skipped"});
    }
  } catch (const std::invalid_argument& error) {
    return failAt(lines.number(), error.what());
  }
  return reading;
}

bool hasMark(const std::string& word) {
  return word.find("//") != std::string::npos || word.starts_with('#') || word.ends_with('\\');
}

/// Whether a primary item with a mark in its name is in no option, as nobody would intend.
bool leavesMarkUncovered(const Instance& instance) {
  std::vector<bool> covered(instance.itemCount());
  for (std::size_t option = 0; option < instance.optionCount(); ++option) {
    for (const Entry entry : instance.option(option)) covered[entry.item] = true;
  }
  for (std::size_t item = 0; item < instance.itemCount(); ++item) {
    if (instance.isPrimary(item) && !covered[item] && hasMark(instance.name(item))) return true;
  }
  return false;
}

bool haveSameOptions(const Instance& one, const Instance& other) {
  if (one.optionCount() != other.optionCount()) return false;
  for (std::size_t option = 0; option < one.optionCount(); ++option) {
    if (one.optionText(option) != other.optionText(option)) return false;
  }
  return true;
}

}  // namespace

Reading readKnuth(Lines& lines, Afterwards afterwards) {
  const std::vector<std::string> firstWords = Statements(lines, Marks::asNames).next();
  const std::size_t firstLine = lines.number();
  if (std::ranges::none_of(firstWords, hasMark)) {
    if (afterwards == Afterwards::done) lines.commit();
    return readStatements(lines, Marks::asMarksAnyHash);
  }

  Reading named = readStatements(lines, Marks::asNames);
  Reading marked = readStatements(lines, Marks::asMarks);
  if (marked.fault || leavesMarkUncovered(marked.instance)) {
    // The reading that gets further is the one meant, and its fault is the one to report.
    Reading other = readStatements(lines, Marks::asMarksAnyHash);
    if (!marked.fault ? !other.fault
                      : other.instance.optionCount() >= marked.instance.optionCount())
      marked = std::move(other);
  }
  if (named.fault) return marked;
  if (marked.fault) return named;

  const bool startsWithHash = firstWords[0].starts_with('#');
  const bool standsAlone = firstWords[0] == "#" || std::ranges::count(firstWords, "//") > 0;
  const bool isUncovered = leavesMarkUncovered(named.instance);
  if (isUncovered && (standsAlone || !startsWithHash)) return marked;
  // A lone mark looks like a comment but is used as an item, or `#1` looks like one but is not.
  if ((standsAlone || isUncovered) && marked.isPlausible() &&
      !haveSameOptions(named.instance, marked.instance)) {
    named.fault.emplace(
        firstLine,
        printing::concat("'", startsWithHash ? "#" : "//",
                         "' may start a comment or name an item; for a comment, write a line that "
                         "starts with '|'; for an item, give it another name"));
  }
  return named;
}

bool startsWithBarredItems(Lines& lines) {
  return std::ranges::count(Statements(lines, Marks::asMarksAnyHash).next(), "|") > 0;
}

}  // namespace backtrack::cover::reading
