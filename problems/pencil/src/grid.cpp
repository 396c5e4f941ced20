#include "grid.hpp"

#include <map>

namespace backtrack::pencil::detail {
namespace {

[[noreturn]] void refuseCell(const Row& row, std::size_t column, const std::string& cause) {
  throw InputError(row.line, "column " + std::to_string(column + 1) + ": " + cause);
}

int symbolAt(const Row& row, std::size_t column, const Notation& notation) {
  const std::string_view word = row.words[column];
  if (const auto cell = cellOf(word, notation)) return *cell;
  if (notation.cells == Notation::Cells::regions && (word == "#" || word == "@")) {
    refuseCell(row, column,
               quote(word) + " marks a cell in no region, a variant that is not supported");
  }
  const char* const advice =
      word.starts_with('#') ? "; if this is a comment, start it with //" : "";
  refuseCell(row, column, "unknown symbol " + quote(word) + "; " + symbolsOf(notation) + advice);
}

// An unknown symbol is often why a row has the wrong length, so it is named first.
void checkWidth(const Row& row, int columns, const std::string& source, const Notation& notation) {
  for (std::size_t column = 0; column < row.words.size(); ++column) symbolAt(row, column, notation);
  if (std::ssize(row.words) == columns) return;
  throw InputError(row.line,
                   "the row has " + counted(row.words.size(), "cell") + ", but " + source);
}

void fillCells(Sheet& sheet, const Rows& rows, const Notation& notation) {
  const bool hasRegions = notation.cells == Notation::Cells::regions;
  std::map<std::string, int> regions;
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.words.size(); ++column) {
      int cell = symbolAt(row, column, notation);
      if (const Fault fault = faultOfCell(cell, sheet, notation)) refuseCell(row, column, *fault);
      if (hasRegions) {
        const auto number = numberOf(row.words[column]);
        const std::string label = number ? std::to_string(*number) : std::string(row.words[column]);
        cell = regions.try_emplace(label, static_cast<int>(regions.size())).first->second;
      }
      sheet.cells.push_back(cell);
    }
  }
  if (const Fault fault = hasRegions ? faultOfRegions(sheet) : std::nullopt) {
    throw InputError(rows.front().line, *fault);
  }
}

bool isUnspaced(const Rows& rows) {
  return std::ranges::all_of(rows, [](const Row& row) { return row.words.size() == 1; });
}

void splitIntoCharacters(Rows& rows) {
  for (Row& row : rows) row.words = charactersOf(row.words.front());
}

// Where an empty field is a blank, only the header tells the grid from the margin around it.
void cropTo(const Header& header, Rows& rows) {
  while (std::ssize(rows) > header.rows && isEmptyRow(rows.back())) rows.pop_back();
  for (auto& [line, words] : rows) {
    const auto filled = std::ranges::find_if(words, [](auto word) { return !word.empty(); });
    words.erase(words.begin(), words.begin() + std::min(filled - words.begin(), header.indent));
    while (std::ssize(words) > header.columns && words.back().empty()) words.pop_back();
  }
}

void checkHeight(const Header& header, const Rows& rows) {
  const std::string promise = "the header gives " + counted(header.rows, "row");
  if (std::ssize(rows) < header.rows) {
    throw InputError(header.line, promise + ", but the grid has " + std::to_string(rows.size()));
  }
  if (std::ssize(rows) > header.rows) {
    throw InputError(rows[header.rows].line,
                     promise + ", but more follows; a file holds one puzzle");
  }
}

// A gap is where another puzzle starts, unless the whole grid is double-spaced.
void checkSpacing(const Rows& rows) {
  const auto stepTo = [&](std::size_t row) { return rows[row].line - rows[row - 1].line; };
  for (std::size_t row = 2; row < rows.size(); ++row) {
    if (stepTo(row) == stepTo(1)) continue;
    throw InputError(rows[stepTo(row) > stepTo(1) ? row : 1].line,
                     "a second puzzle may start here, and a file holds one; if it is all one "
                     "grid, close the gap or give its size in a header");
  }
}

// Rows of equal length show that each digit is a cell, unless every row may hold a longer number.
void checkSingleDigits(const Rows& rows, const Notation& notation) {
  const auto joinsDigits = [](const Row& row) {
    const auto areDigits = [](char a, char b) { return isDigit(a) && isDigit(b); };
    return std::ranges::adjacent_find(row.words[0], areDigits) != row.words[0].end();
  };
  if (!notation.countsCells || !std::ranges::all_of(rows, joinsDigits)) return;
  throw InputError(rows.front().line,
                   "digits that touch may be one number or several; put spaces between the cells, "
                   "or give the size in a header");
}

}  // namespace

std::optional<Header> headerOf(const Row& row) {
  const auto first = std::ranges::find_if(row.words, [](auto word) { return !word.empty(); });
  std::string text;
  for (auto word = first; word != row.words.end(); ++word) {
    text += (word->empty() ? "," : lowered(*word)) + " ";
  }
  text.resize(text.find_last_not_of(", ") + 1);
  if (const std::size_t times = text.find("×"); times != std::string::npos)
    text.replace(times, 2, "x");
  if (const std::size_t times = text.find('x'); times != std::string::npos) text[times] = ' ';

  std::vector<int> numbers;
  for (const std::string_view word : wordsOf(text, isSpace)) {
    const auto number = numberOf(word);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  if (numbers.size() != 2 && numbers.size() != 3) return std::nullopt;
  return Header{.line = row.line,
                .indent = first - row.words.begin(),
                .rows = numbers[0],
                .columns = numbers[1],
                .stars = numbers.size() == 3 ? std::optional(numbers[2]) : std::nullopt};
}

Sheet readUnder(const Header& header, Rows rows, const Notation& notation) {
  if (header.stars && notation.cells != Notation::Cells::regions) {
    throw InputError(header.line, "three numbers are too many for a header of rows and columns");
  }
  if (!header.stars && notation.cells == Notation::Cells::regions) {
    throw InputError(header.line, "the header lacks the number of stars; add it, as in '" +
                                      std::to_string(header.rows) + " " +
                                      std::to_string(header.columns) + " 2'");
  }
  Sheet sheet{.rows = header.rows, .columns = header.columns, .stars = header.stars.value_or(0)};
  if (const Fault fault = faultOfSize(sheet, notation)) throw InputError(header.line, *fault);

  if (isSpelledOut(rows, notation)) {
    trimMargins(rows);
  } else {
    cropTo(header, rows);
  }
  Rows grid = rows;
  grid.resize(std::min<std::size_t>(rows.size(), sheet.rows));
  if (sheet.columns > 1 && isUnspaced(grid)) splitIntoCharacters(grid);
  const bool isSwapped = std::ssize(rows) == sheet.columns && sheet.rows != sheet.columns &&
                         std::ssize(grid.front().words) == sheet.rows;
  if (isSwapped)
    throw InputError(header.line, "the header must give the rows first, then the columns");

  const std::string source = "the header on line " + std::to_string(header.line) + " gives " +
                             counted(sheet.columns, "column");
  for (const Row& row : grid) checkWidth(row, sheet.columns, source, notation);
  checkHeight(header, rows);
  fillCells(sheet, grid, notation);
  return sheet;
}

Sheet readHeadless(Rows rows, const Notation& notation) {
  if (isUnspaced(rows)) {
    checkSingleDigits(rows, notation);
    splitIntoCharacters(rows);
  }
  checkSpacing(rows);
  const Row& first = rows.front();
  Sheet sheet{.rows = static_cast<int>(rows.size()),
              .columns = static_cast<int>(first.words.size())};
  const std::string source =
      "line " + std::to_string(first.line) + " has " + std::to_string(sheet.columns);
  for (const Row& row : rows) checkWidth(row, sheet.columns, source, notation);
  if (notation.cells == Notation::Cells::regions) {
    throw InputError(first.line,
                     "the number of stars is missing; put the rows, columns and stars "
                     "above the grid, as in '" +
                         std::to_string(sheet.rows) + " " + std::to_string(sheet.columns) + " 2'");
  }
  if (const Fault fault = faultOfSize(sheet, notation)) throw InputError(first.line, *fault);
  fillCells(sheet, rows, notation);
  return sheet;
}

}  // namespace backtrack::pencil::detail
