#include <algorithm>
#include <backtrack/printing.hpp>
#include <backtrack/problems/detail/line_reader.hpp>
#include <backtrack/problems/exact_cover/text.hpp>
#include <stdexcept>
#include <utility>
#include <vector>

namespace backtrack::cover {
namespace {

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

void addItems(Instance& instance, const std::vector<std::string>& words) {
  bool primary = true;
  for (const auto& word : words) {
    if (hasMultiplicity(word)) {
      throw std::invalid_argument(
          backtrack::printing::concat("multiplicities, as in '", word, "', are not supported"));
    }
    if (word != "|") {
      primary ? instance.addPrimary(word) : instance.addSecondary(word);
    } else if (!std::exchange(primary, false)) {
      throw std::invalid_argument("a second '|' in the list of items");
    }
  }
}

}  // namespace

Instance read(std::istream& in, const WarningHandler& warn) {
  backtrack::input::detail::LineReader lines(in, longestLine);
  Instance instance;
  while (const auto line = lines.next()) {
    const auto words = wordsOf(*line);
    if (words.empty() || words.front().front() == '|') continue;
    try {
      if (line->find('\0') != std::string_view::npos) {
        throw std::invalid_argument("a zero byte: this is not a text file");
      }
      if (instance.itemCount() == 0) {
        addItems(instance, words);
      } else if (!instance.hasPrimaryItem(instance.addOption(words)) && warn) {
        warn(lines.lineNumber(), "an option with no primary item is skipped");
      }
    } catch (const std::invalid_argument& error) {
      throw InputError(lines.lineNumber(), error.what());
    }
  }
  if (instance.itemCount() == 0) {
    throw InputError(std::max<std::size_t>(lines.lineNumber(), 1), "no line lists the items");
  }
  return instance;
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
