// Decides what one line is: a whole puzzle, a row, a rule or mere text.

#include <bitset>
#include <optional>
#include <utility>

#include "line.hpp"
#include "symbols.hpp"

namespace backtrack::sudoku::detail {
namespace {

// A row of the largest grid, with a label beside it. Anything longer is a puzzle on one line.
constexpr std::size_t longestRow = largestSide + 1;

bool separatesWords(char c) { return isSpace(c) || c == '"' || c == '\''; }
bool separatesFields(char c) { return separatesWords(c) || isOneOf(c, ",;:|=<>/#()[]{}"); }

// Whether a character could be a value or a blank in some alphabet for that side.
bool fitsSide(char c, std::size_t side, const ReadOptions& options) {
  if (isBlankOrX(c) || c == '0') return true;
  if (isOneOf(toUpper(c), options.alphabet) || isOneOf(toLower(c), options.alphabet)) return true;
  if (isDigit(c)) return static_cast<std::size_t>(c - '0') <= side;
  return isLetter(c) && static_cast<std::size_t>(toUpper(c) - 'A') < side;
}

std::size_t countDistinctSymbols(std::string_view word) {
  std::bitset<256> seen;
  for (const char c : word) {
    if (!isBlankOrX(c)) seen.set(static_cast<unsigned char>(c));
  }
  return seen.count();
}

// Tells a puzzle, even a damaged one, from the hashes, addresses and rules that surround puzzles.
bool looksLikePuzzle(std::string_view word, const ReadOptions& options) {
  const std::size_t length = word.size();
  const std::size_t side = sideHolding(length);
  const std::size_t digits = countWhere(word, isDigit);
  const std::size_t letters = countWhere(word, isLetter);
  const std::size_t blanks = countWhere(word, isBlankOrX);
  if (length <= longestRow) return false;
  if (digits + letters == 0) {
    return blanks == length &&
           (length == 81 || word.find_first_not_of('.') == std::string_view::npos);
  }
  if (side != 0 && std::ranges::all_of(word, [&](char c) { return fitsSide(c, side, options); })) {
    if (countDistinctSymbols(word) <= side + 1) return true;
  }
  const bool isHash = blanks == 0 && letters >= 4 && length <= 64;
  const bool isBanner = letters >= 4 && length < 76 && std::ranges::count(word, word[0]) > 12 &&
                        isOneOf(word[0], "-*_") && word.back() == word[0] && side == 0;
  if (isHash || isBanner) return false;
  if (100 * (digits + blanks) >= 90 * length) return true;
  const std::size_t symbols = digits + letters + countWhere(word, isBlankMark);
  return 100 * symbols >= 95 * length && (length >= 76 || 3 * blanks >= length);
}

// A 4x4 is as short as many words, so it must be flawless to be picked out from other text.
bool looksLikeSmallPuzzle(std::string_view word, const ReadOptions& options) {
  return word.size() == 16 && std::ranges::any_of(word, isAlphanumeric) &&
         std::ranges::all_of(word, [&](char c) { return fitsSide(c, 4, options); });
}

bool looksLikeCutPuzzle(std::string_view word) {
  const std::size_t blanks = countWhere(word, [](char c) { return c == '.' || c == '0'; });
  const std::size_t known = countWhere(word, [](char c) { return c == '.' || isDigit(c); });
  const bool hasClues = countWhere(word, isDigit) > 0 && countDistinctSymbols(word) >= 3;
  return word.size() > 16 && known == word.size() && 2 * blanks >= known && hasClues;
}

template <class Predicate>
std::optional<std::string_view> firstWord(std::string_view text, bool (*separates)(char),
                                          Predicate wanted) {
  for (std::size_t start = 0; start < text.size();) {
    std::size_t end = start;
    while (end < text.size() && !separates(text[end])) ++end;
    const std::string_view word = text.substr(start, end - start);
    if (word.size() >= 16 && wanted(word)) return word;
    start = end + 1;
  }
  return std::nullopt;
}

// The first field that looks like a puzzle is the puzzle, unless it is the solution of a later one.
std::optional<std::string_view> findPuzzleWord(std::string_view text, const ReadOptions& options) {
  const auto isPuzzle = [&](std::string_view word) { return looksLikePuzzle(word, options); };
  const auto word = firstWord(text, separatesFields, isPuzzle);
  if (!word) return word;
  const auto hasBlank = [](std::string_view cells) {
    return std::ranges::any_of(cells, [](char c) { return c == '0' || isBlankOrX(c); });
  };
  if (!hasBlank(*word) && sideHolding(word->size()) != 0) {
    const auto unsolved = firstWord(text, separatesFields, [&](std::string_view other) {
      return hasBlank(other) && isPuzzle(other);
    });
    if (unsolved) return unsolved;
  }
  if (word->size() > 80) return word;
  // A separator typed over one of 81 cells must not leave a part that passes for a smaller grid.
  const std::string_view whole = trimmed(text);
  const bool onlyCells =
      countWhere(whole, [](char c) { return isDigit(c) || isBlankOrX(c); }) == 80;
  return whole.size() == 81 && onlyCells ? whole : word;
}

// A '#' with no words after it may be a stray symbol among the cells.
std::string_view withoutComment(std::string_view text) {
  text = text.substr(0, text.find(" //"));
  const std::size_t hash = std::min({text.find(" #"), text.find("\t#"), text.size()});
  return std::ranges::any_of(text.substr(hash), isLetter) ? text.substr(0, hash) : text;
}

bool isComment(std::string_view text) {
  // A '#' that makes up the 81st cell is a slip of the finger, not a puzzle commented out.
  const auto isPlainCell = [](char c) { return isDigit(c) || c == '.'; };
  if (text.size() == 81 && countWhere(text, isPlainCell) == 80) return false;
  if (text.starts_with('"')) text.remove_prefix(1);
  // Nor is a spreadsheet's error value.
  for (const std::string_view error : {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!"}) {
    if (text.starts_with(error)) return false;
  }
  return text.starts_with('#') || text.starts_with("//") || text.starts_with("% ");
}

bool startsWithDate(std::string_view text) {
  std::string shape(text.substr(0, 11));
  for (char& c : shape) {
    if (isDigit(c)) c = '9';
    if (isOneOf(c, "./")) c = '-';
    if (isOneOf(c, "\t,;T")) c = ' ';
  }
  shape.resize(11, ' ');
  return shape == "9999-99-99 " || shape == "99-99-9999 ";
}

// Digits and blanks with the odd stray symbol, or letters that suit a grid of that width.
bool looksLikeRow(const Line& line, std::string_view text, const ReadOptions& options) {
  const std::size_t side = std::max(line.width() + 1, forcedSide(options));
  std::size_t plain = 0;
  std::size_t fitting = 0;
  for (const std::string& cell : line.cells) {
    const bool isPlain = cell.empty() || numberIn(cell) || (isCell(cell) && isBlankOrX(cell[0]));
    if (isPlain) ++plain;
    if (isPlain || (cell.size() == 1 && fitsSide(cell[0], side, options))) ++fitting;
  }
  const auto isValueLetter = [](char c) { return isLetter(c) && !isBlankOrX(c); };
  const std::size_t letters = countWhere(text, isValueLetter);
  if (line.spacing != Spacing::none) return 4 * fitting >= 3 * line.width();
  if (letters <= 1) return 10 * plain >= 7 * line.width() || fitting == line.width();

  // Words betray themselves by mixing cases, and by groups of uneven length.
  const std::size_t capitals = countWhere(text, [](char c) { return isUpper(c) && c != 'X'; });
  const bool mixesCases = capitals != 0 && capitals != letters;
  const bool evenGroups = line.bars.empty() || text.find('|') != std::string_view::npos ||
                          (line.bars.size() + 1) * line.bars[0] == line.width();
  if (fitting == line.width() && line.width() == forcedSide(options)) return true;
  if (mixesCases && (line.width() < 12 || 3 * plain < line.width())) return false;
  if (line.width() > longestRow && sideHolding(line.width()) == 0) return false;
  return evenGroups && line.width() >= 4 && line.width() - fitting <= line.width() / 9;
}

// "12", "1465", "3." and "16x16" head puzzles more often than they are rows.
bool couldBeHeading(const Line& line, std::string_view text) {
  if (startsWithDate(text)) return true;
  if (line.spacing == Spacing::fields) return line.width() < 4;
  const std::size_t others = line.width() - countWhere(line.cells, numberIn);
  const bool startsPuzzle = text.find("..") != std::string_view::npos || text.starts_with('.');
  if (startsPuzzle && others < line.width()) return false;
  return line.width() <= 3 || (line.width() <= 7 && others <= 1 && !text.starts_with('0'));
}

LineKind kindOfCells(const Line& line, std::string_view text, const ReadOptions& options) {
  const auto isRuleMark = [](char c) { return isSpace(c) || isOneOf(c, "-_*=+~|:.'`\\/\",;"); };
  const auto isDash = [](const std::string& cell) { return isBlankCell(cell) && cell != "."; };
  const std::string_view content = trimmed(text);
  if (line.cells.empty()) return LineKind::rule;
  if (std::ranges::all_of(line.cells, isDash)) {
    const bool wholeGrid = line.width() == 81 || line.width() == 256 || line.width() == 625;
    return wholeGrid && line.bars.empty() ? LineKind::puzzle : LineKind::blankRow;
  }
  const std::size_t strokes = countWhere(text, [](char c) { return isOneOf(c, "-=+~"); });
  if (strokes >= 3 && strokes >= countWhere(text, [](char c) { return c == '.'; }) &&
      std::ranges::all_of(text, isRuleMark)) {
    return LineKind::rule;
  }
  if (content.size() > 10 && startsWithDate(content)) return LineKind::title;
  if (!looksLikeRow(line, text, options)) return LineKind::title;
  // "----- 2 -----" is a heading.
  const bool isBanner = line.spacing == Spacing::none && line.bars.size() == 2 &&
                        line.bars[0] + line.bars[1] == line.width() &&
                        2 * line.bars[0] != line.bars[1] && isOneOf(content[0], "-*_") &&
                        content.find('|') == std::string_view::npos;
  if (isBanner) return LineKind::title;
  const auto isFilled = [](const std::string& cell) { return !cell.empty(); };
  const bool tooLongForRow = countWhere(line.cells, isFilled) > longestRow || line.width() >= 64 ||
                             sideHolding(line.width()) > 4;
  return tooLongForRow ? LineKind::puzzle : LineKind::row;
}

Line puzzleLine(std::string_view word) {
  Line line = splitCharacters(word);
  line.kind = LineKind::puzzle;
  return line;
}

}  // namespace

bool isEmptyLine(std::string_view text) {
  return trimmed(text).empty() && std::ranges::count(text, '\t') < 3;
}

Line classifyLine(std::string_view text, const ReadOptions& options) {
  const std::string_view content = trimmed(text);
  if (isEmptyLine(text)) return {.kind = LineKind::empty};
  if (isComment(content)) return {.kind = LineKind::comment};
  if (content == "none" || content == "invalid" || content == "null") {
    return {.kind = LineKind::placeholder, .cells = {std::string(content)}};
  }

  const auto word = findPuzzleWord(text, options);
  if (word && word->size() >= 81) return puzzleLine(*word);
  text = withoutComment(text);
  Line line = splitCells(text);
  line.kind = kindOfCells(line, text, options);
  // The word may be one of several groups of cells, or a stretch of a rule.
  const bool wholeLineIsGrid =
      line.kind == LineKind::puzzle && line.width() == 81 && word && word->size() == 27;
  if (word && !wholeLineIsGrid && line.kind != LineKind::rule) return puzzleLine(*word);

  const bool isPlainRow = line.kind == LineKind::row && line.width() <= 17;
  if (!isPlainRow && line.spacing == Spacing::none) {
    const auto shortWord = firstWord(text, separatesFields, [&](std::string_view candidate) {
      return looksLikeSmallPuzzle(candidate, options) ||
             (line.kind != LineKind::row && looksLikeCutPuzzle(candidate));
    });
    if (shortWord) return puzzleLine(*shortWord);
  }
  line.mayBeTitle = line.kind == LineKind::row && couldBeHeading(line, content);
  return line;
}

}  // namespace backtrack::sudoku::detail
