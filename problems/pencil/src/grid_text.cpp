#include "grid_text.hpp"

#include "grid.hpp"

namespace backtrack::pencil::detail {
namespace {

std::string sizeText(int rows, int columns) {
  return "'" + std::to_string(rows) + "x" + std::to_string(columns) + "'";
}

bool isFilled(const Line& line) { return !looseWordsOf(line.text).empty(); }

// A title is skipped only above a header, which shows that no row was taken for one.
void dropTitles(std::vector<Line>& lines, const Notation& notation) {
  const auto start = std::ranges::find_if(
      lines, [&](const Line& line) { return isFilled(line) && !isTitle(line, notation); });
  const auto title = std::find_if(lines.begin(), start, isFilled);
  if (title == start || start == lines.end()) return;
  const Words words = looseWordsOf(start->text);
  if (headerOf({start->number, words})) {
    lines.erase(lines.begin(), start);
  } else if (looseWordsOf(title->text).size() != words.size()) {
    throw InputError(title->number, quote(trimmed(title->text)) +
                                        " is neither a header nor a row; put # before a title");
  }
}

// The cells of a line, as far as it shows them without the other lines.
Words likelyCellsOf(std::string_view text) {
  Words fields = fieldsOf(text, delimiterOf(text));
  const Words words = looseWordsOf(text);
  if (fields.size() > words.size()) return fields;
  return words.size() == 1 ? charactersOf(words.front()) : words;
}

// Some grids mark cells with `#`. Where a line with its comment would be a row, it is taken for
// one, so that it is refused rather than lost.
void restoreMarkedRows(std::vector<Line>& lines, const Notation& notation) {
  const auto first = std::ranges::find_if(lines, isFilled);
  if (first == lines.end()) return;
  const auto header = headerOf({first->number, looseWordsOf(first->text)});
  const std::size_t width = header ? header->columns : likelyCellsOf(first->text).size();
  for (auto line = header ? first + 1 : lines.begin(); line != lines.end(); ++line) {
    if (line->comment.empty()) continue;
    const std::string whole = line->text + line->comment;
    Words cells = likelyCellsOf(whole);
    if (cells.size() != width) continue;
    std::erase_if(cells, [](auto word) { return word == "#" || word == "@"; });
    const auto isCell = [&](auto word) { return cellOf(word, notation).has_value(); };
    if (!cells.empty() && std::ranges::all_of(cells, isCell)) line->text = whole;
  }
}

template <std::invocable Read>
std::optional<Sheet> attempt(Read read) try {
  return read();
} catch (const InputError&) {
  return std::nullopt;
}

// The first line holds two or three numbers, which may be the size or the first cells.
Sheet readEitherWay(const Header& header, const Row& first, const Rows& all, const Rows& below,
                    const Notation& notation) {
  const bool isPadded = std::ranges::count(first.words, "") > 0;
  if (below.empty() || (isPadded && isSpelledOut(below, notation))) {
    return readUnder(header, below, notation);
  }
  const auto asRow = attempt([&] { return readHeadless(all, notation); });
  const auto asHeader = attempt([&] { return readUnder(header, below, notation); });
  // A spreadsheet pads a wrong header until it is as long as a row.
  const bool mayBeWrongHeader = asRow && isPadded && !header.stars &&
                                (header.columns == asRow->columns || header.rows == asRow->columns);
  if (asRow && (asHeader || mayBeWrongHeader)) {
    throw InputError(header.line, "this may be the header or the first row; write a header as " +
                                      sizeText(header.rows, header.columns) + ", or put " +
                                      sizeText(asRow->rows, asRow->columns) + " above a first row");
  }
  if (asRow || asHeader) return asRow ? *asRow : *asHeader;

  // Neither fits, so the fault is that of the likelier reading.
  const std::size_t numbers = header.stars ? 3 : 2;
  const bool looksLikeRow =
      first.words.size() == numbers && below.front().words.size() == numbers &&
      (header.rows != std::ssize(below) || header.columns != std::ssize(first.words));
  return looksLikeRow ? readHeadless(all, notation) : readUnder(header, below, notation);
}

}  // namespace

bool isTitle(const Line& line, const Notation& notation) {
  const Words words = looseWordsOf(line.text);
  const auto isCell = [&](std::string_view word) { return cellOf(word, notation).has_value(); };
  if (words.size() == 1 && std::ranges::all_of(charactersOf(words[0]), isCell)) return false;
  return std::ranges::any_of(words, [&](std::string_view word) {
    return std::ranges::count_if(word, isLetter) >= 3 && !isCell(word);
  });
}

Sheet readGrid(std::vector<Line> lines, const Notation& notation) {
  dropTitles(lines, notation);
  restoreMarkedRows(lines, notation);
  Rows rows = rowsOf(lines);
  if (isSpelledOut(rows, notation)) trimMargins(rows);
  const auto first = std::ranges::find_if_not(rows, isEmptyRow);
  if (first == rows.end()) throw InputError(1, "there is no puzzle: no grid, and no address");
  const auto header = headerOf(*first);
  if (!header) return readHeadless(rows, notation);
  return readEitherWay(*header, *first, rows, Rows(first + 1, rows.end()), notation);
}

}  // namespace backtrack::pencil::detail
