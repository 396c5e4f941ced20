#include "matrix_rows.hpp"

#include <boost/lexical_cast/try_lexical_convert.hpp>

#include "matrix_lists.hpp"

namespace backtrack::cover::reading {
namespace {

using namespace input::detail;

/// The most lines that may stand above the first row, comments aside.
constexpr std::size_t mostHeadings = 4;

std::size_t bitsAmong(const Cells& cells) {
  return std::ranges::count_if(cells,
                               [](std::string_view cell) { return bitOf(cell).has_value(); });
}

Cells splitAt(std::string_view text, char delimiter) {
  Cells cells;
  for (const auto field : delimiter == ' ' ? wordsOf(text, isSpace) : fieldsOf(text, delimiter))
    cells.push_back(trimmed(unquoted(field)));
  return cells;
}

/// The one that lays bare the most 0s and 1s. A note may hold any of the others.
char bestDelimiter(std::string_view text) {
  char best = delimiterOf(text);
  if (!isOneOf(best, text)) best = ' ';
  std::size_t most = bitsAmong(splitAt(text, best));
  for (const char other : {'\t', ';', ',', ' '}) {
    const std::size_t bits = other == best ? most : bitsAmong(splitAt(text, other));
    if (bits > most) best = other;
    most = std::max(most, bits);
  }
  return best;
}

/// A `possible` row, such as `A,,1`, could also be a title.
enum class Likeness { none, possible, clear };

Likeness likenessOf(std::string_view text) {
  const char delimiter = bestDelimiter(text);
  const Cells cells = cellsOf(text, delimiter);
  const std::size_t bits = bitsAmong(cells);
  const std::size_t blanks = std::ranges::count(cells, "");
  const bool isSentence = delimiter == ' ' && 2 * bits < cells.size();
  if (bits == 0 || isSentence || numbersTheColumns(cells)) return Likeness::none;
  if (bits > 1 || bits + blanks == cells.size()) return Likeness::clear;
  return blanks > 0 ? Likeness::possible : Likeness::none;
}

/// Pandas calls two columns `0` and `1`. That is no row, since the one below it has an index.
bool namesTwoColumns(const Row& row, const Row& below) {
  const char delimiter = bestDelimiter(below.text);
  Cells cells = cellsOf(row.text, delimiter);
  if (cells.size() == 2 && isSpace(row.text.front())) cells.insert(cells.begin(), "");
  const Cells next = cellsOf(below.text, delimiter);
  return cells.size() == 3 && headsAnIndex(cells[0]) && cells[1] == "0" && cells[2] == "1" &&
         next.size() == 3 && !next[0].empty();
}

/// The first clear row, with the possible ones just above it.
std::optional<std::size_t> firstRowAmong(const std::vector<Row>& rows) {
  std::optional<std::size_t> first;
  for (std::size_t place = 0; place < rows.size(); ++place) {
    const bool isNames = place + 1 < rows.size() && namesTwoColumns(rows[place], rows[place + 1]);
    const Likeness likeness = isNames ? Likeness::none : likenessOf(rows[place].text);
    first = likeness == Likeness::none ? std::nullopt : std::optional(first.value_or(place));
    if (likeness == Likeness::clear) break;
  }
  return first;
}

}  // namespace

std::optional<double> numberOf(std::string_view cell) {
  double number = 0;
  if (cell.empty() || isLetter(cell[0])) return std::nullopt;  // not "nan" or "infinity"
  return boost::conversion::try_lexical_convert(cell.data(), cell.size(), number)
             ? std::optional(number)
             : std::nullopt;
}

std::optional<bool> bitOf(std::string_view cell) {
  if (cell == "0" || cell == "1") return cell == "1";
  // Of all words only "true" and "false" are bits, so a long list of names is passed over quickly.
  if (cell.empty() || (isLetter(cell[0]) && !isOneOf(cell[0], "tTfF"))) return std::nullopt;
  const std::string word = lowered(cell);
  if (word == "false" || word == "true") return word == "true";
  const auto number = word.find_first_of(".e") == std::string::npos ? std::nullopt : numberOf(word);
  return number == 0 || number == 1 ? std::optional(number == 1) : std::nullopt;
}

bool headsAnIndex(std::string_view cell) {
  const std::string name = lowered(cell);
  return name.empty() || name == "unnamed: 0" || name == "index" || name == "id";
}

bool numbersTheColumns(const Cells& cells) {
  std::optional<double> last;
  std::size_t numbers = 0;
  for (const std::string_view cell : cells) {
    const auto number = numberOf(cell);
    if (!number) continue;
    if (last ? number != *last + 1 : number != 0 && number != 1) return false;
    last = number;
    ++numbers;
  }
  return numbers > 1 && last > 1;
}

Cells cellsOf(std::string_view text, char delimiter) {
  const bool hasIt =
      isOneOf(delimiter, trimmed(text)) || (delimiter == '\t' && isOneOf('\t', text));
  const bool hasOther = delimiter == ' ' && text.find_first_of(",;") != std::string_view::npos;
  Cells cells = splitAt(text, hasIt && !hasOther ? delimiter : bestDelimiter(text));
  const auto isPacked = [](std::string_view cell) {
    return cell.size() > 1 && std::ranges::all_of(cell, isDigit);
  };
  if (cells.empty() || !isPacked(cells[0]) || std::ranges::count(cells, "") + 1 < std::ssize(cells))
    return cells;
  Cells digits;
  for (const char& digit : cells[0]) digits.emplace_back(&digit, 1);
  return digits;
}

std::optional<Row> nextRow(Lines& lines) {
  while (const auto line = lines.next()) {
    std::string text = plainText(line->substr(0, line->find("//")));
    const std::string_view content = trimmed(text);
    if (content.find_first_not_of(",;\" \t") == std::string_view::npos) continue;
    if (content.starts_with('|') || content.starts_with("# ") || content.starts_with("```"))
      continue;
    // In "#N/A,0,1" the '#' starts a bad entry, and no comment.
    if (content.starts_with('#') && likenessOf(content) == Likeness::none) continue;
    return Row{lines.number(), std::move(text)};
  }
  return std::nullopt;
}

bool mayStartMatrix(std::string_view line) {
  return opensLists(line) || likenessOf(line) != Likeness::none;
}

std::optional<MatrixStart> findMatrix(Lines& lines) {
  lines.rewind();
  std::vector<Row> rows;
  while (rows.size() <= mostHeadings) {
    auto row = nextRow(lines);
    if (!row) break;
    rows.push_back(std::move(*row));
  }
  const std::optional<std::size_t> first = firstRowAmong(rows);
  const auto startAt = [&](std::size_t place, char delimiter, bool isInBrackets) {
    return MatrixStart{rows[place].line, delimiter, isInBrackets,
                       place == 0 ? std::nullopt : std::optional(rows[place - 1])};
  };
  for (std::size_t place = 0; place < rows.size() && place <= first.value_or(place); ++place) {
    if (opensLists(rows[place].text)) return startAt(place, ',', true);
  }
  if (!first) return std::nullopt;
  return startAt(*first, bestDelimiter(rows[*first].text), false);
}

}  // namespace backtrack::cover::reading
