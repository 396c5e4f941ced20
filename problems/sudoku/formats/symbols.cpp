#include "symbols.hpp"

#include <bitset>

#include "sizes.hpp"

namespace backtrack::sudoku::detail {
namespace {

// The cell in "5.0", "5,00", "05" or the "u5" of .sdx files. -1 is a blank.
optional<Text> wholeNumberIn(Text word) {
  if (word.size() == classicSide) return nullopt;  // "5.0000000" is a row
  Text whole = word.substr(0, word.find_first_of(".,"));
  if (word.find_first_not_of('0', whole.size() + 1) != npos) return nullopt;
  if (whole == "-1") return ".";
  if (whole.size() == 2 && isOneOf(whole[0], "0u")) whole.remove_prefix(1);
  return numberIn(whole) ? optional(whole) : nullopt;
}

bool meansNothing(Text word) {
  if (word.size() > Text("none").size()) return false;
  const std::string name = lowered(word);
  return name == "none" || name == "null" || name == "nan" || name == "nil" || word == "NA";
}

}  // namespace

std::string plainCell(Text word) {
  word = trimmed(word.size() > 1 ? unquoted(word) : word);
  if (word.size() <= 1) return std::string(word);
  const bool isDoubledMark = word.size() == 2 && word[0] == word[1] && !isAlphanumeric(word[0]);
  if (isDoubledMark) return {word[0]};
  for (const Text exponent : {"e+00", "E+00"}) {
    if (word.ends_with(exponent)) word.remove_suffix(exponent.size());
  }
  if (const auto number = wholeNumberIn(word)) return std::string(*number);
  return std::string(meansNothing(word) ? "." : word);
}

bool areCells(const Cells& words) {
  const auto others = std::ssize(words) - count_if(words, isCell);
  if (others == 0 || 2 * others <= std::ssize(words) - count(words, Text())) return true;
  const size_t side = words.size() <= largestDigit ? words.size() : sideHolding(words.size());
  const Text values = digits.substr(0, side);
  const auto listsCandidates = [&](Text word) {
    // Every value, out of order, is a row of a solution.
    const bool hasValues = !word.empty() && word.find_first_not_of(values) == npos;
    return hasValues && (word.size() < side || word == values);
  };
  return usualBox(side) && 2 * count_if(words, listsCandidates) > std::ssize(words);
}

std::string symbolsOf(Text text) {
  std::bitset<256> seen;
  std::string symbols;
  for (const char c : text) {
    auto isSeen = seen[static_cast<unsigned char>(toUpper(c))];
    if (!isSeen && !isUsualBlank(c) && !continuesCharacter(c)) symbols += toUpper(c);
    isSeen = true;
  }
  return symbols;
}

size_t countStrangers(Text text, size_t side, const ReadOptions& options) {
  return count_if(symbolsOf(text), [&](char c) {
    const size_t value = isDigit(c) ? c - '0' : c - 'A' + 1;
    const bool isGiven = isOneOf(c, options.alphabet) || isOneOf(toLower(c), options.alphabet);
    return !isGiven && (!isAlphanumeric(c) || value > side);
  });
}

}  // namespace backtrack::sudoku::detail
