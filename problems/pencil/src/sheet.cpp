#include <backtrack/problems/pencil/sheet.hpp>

#include <backtrack/problems/line_reader.hpp>

#include "address.hpp"
#include "grid_text.hpp"

namespace backtrack::pencil {
namespace detail {
namespace {

// Far more than a grid with its titles and comments needs.
constexpr std::size_t mostLines = 10'000;

// Room for the address of the largest grid, with a long number in every cell.
constexpr std::size_t longestLine = std::size_t{256} << 10;

// Such as `#N/A` and `#REF!`. It stands where a cell was lost.
bool startsWithSpreadsheetError(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(wordSeparators));
  return word == "#N/A" || (word.size() > 2 && isUpper(word[1]) && isOneOf(word.back(), "!?"));
}

// A comment starts a word, so that `https://` starts none.
std::size_t startOfComment(std::string_view text) {
  if (text.starts_with("```") || text.starts_with("sep=")) return 0;  // from Markdown and Excel
  for (std::size_t place = 0; place < text.size(); ++place) {
    const bool startsWord = place == 0 || isOneOf(text[place - 1], wordSeparators);
    const std::string_view rest = text.substr(place);
    if (!startsWord) continue;
    if (rest.starts_with("//") || (rest[0] == '#' && !startsWithSpreadsheetError(rest)))
      return place;
  }
  return text.size();
}

std::vector<Line> sheetLinesOf(std::string text) {
  if (text.size() > longestText) {
    throw InputError(1, "the text is longer than the limit of " + counted(longestText, "byte"));
  }
  std::vector<Line> lines;
  for (LineReader reader(std::move(text), longestLine); const auto line = reader.next();) {
    if (lines.size() == mostLines) {
      throw InputError(reader.lineNumber(),
                       "the text has more lines than the limit of " + std::to_string(mostLines));
    }
    const std::string plain = plainText(*line);
    std::size_t comment = startOfComment(plain);
    // What indents a comment is no row of empty fields.
    if (comment < plain.size() && plain.find_first_not_of(wordSeparators) == comment) comment = 0;
    lines.push_back({reader.lineNumber(), plain.substr(0, comment), plain.substr(comment)});
  }
  return lines;
}

bool startsWithAddress(const Line& line) {
  const Words words = looseWordsOf(line.text);
  return !words.empty() && isAddress(words.front());
}

Sheet readLoneAddress(const std::vector<Line>& lines, const Line& address,
                      const Notation& notation) {
  for (const Line& line : lines) {
    const Words words = looseWordsOf(line.text);
    const std::size_t expected = &line == &address ? 1 : 0;
    if (words.size() == expected || (&line < &address && isTitle(line, notation))) continue;
    throw InputError(line.number, quote(words[expected]) + " stands beside the address on line " +
                                      std::to_string(address.number) +
                                      "; a file holds one puzzle, and an address is one word");
  }
  return readAddress(looseWordsOf(address.text).front(), address.number, notation);
}

std::string wordOfCell(int cell, const Notation& notation) {
  if (cell == blank) return "-";
  if (cell == hidden) return "?";
  if (cell == whitePearl) return "w";
  if (cell == blackPearl) return "b";
  return std::to_string(notation.cells == Notation::Cells::regions ? cell + 1 : cell);
}

}  // namespace
}  // namespace detail

Sheet readSheet(std::string text, const Notation& notation) {
  std::vector<detail::Line> lines = detail::sheetLinesOf(std::move(text));
  const auto address = std::ranges::find_if(lines, detail::startsWithAddress);
  if (address != lines.end()) return detail::readLoneAddress(lines, *address, notation);
  return detail::readGrid(std::move(lines), notation);
}

std::string toText(const Sheet& sheet, const Notation& notation) {
  // Above two columns, two numbers could be taken for a row.
  std::string text =
      std::to_string(sheet.rows) + (sheet.columns == 2 ? "x" : " ") + std::to_string(sheet.columns);
  if (notation.cells == Notation::Cells::regions) text += " " + std::to_string(sheet.stars);
  for (std::size_t cell = 0; cell < sheet.cells.size(); ++cell) {
    text += cell % sheet.columns == 0 ? '\n' : ' ';
    text += detail::wordOfCell(sheet.cells[cell], notation);
  }
  return text + '\n';
}

}  // namespace backtrack::pencil
