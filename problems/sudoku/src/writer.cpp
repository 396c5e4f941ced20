#include <backtrack/problems/sudoku/text.hpp>

#include <algorithm>
#include <array>
#include <backtrack/printing.hpp>
#include <stdexcept>

namespace backtrack::sudoku {
namespace {

void requireSymbols(const Grid& grid, const Notation& notation) {
  std::uint8_t largest = 0;
  for (const std::uint8_t value : grid.cells) largest = std::max(largest, value);
  if (!notation.alphabet.empty() && largest > notation.alphabet.size()) {
    throw std::invalid_argument("the alphabet has no symbol for the value " +
                                std::to_string(largest));
  }
}

std::string spellValue(std::uint8_t value, const Notation& notation) {
  if (value == 0) return ".";
  if (notation.alphabet.empty()) return std::to_string(value);
  return {notation.alphabet[value - 1]};
}

}  // namespace

Notation defaultNotation(Box box) {
  return {std::string("123456789", box.side() > 9 ? 0 : box.side())};
}

void appendLine(std::string& out, const Grid& grid, const Notation& notation) {
  requireSymbols(grid, notation);
  if (notation.alphabet.empty()) {
    for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
      out.append(cell > 0 ? " " : "").append(spellValue(grid.cells[cell], notation));
    }
    return;
  }
  std::array<char, 256> symbols{'.'};
  notation.alphabet.copy(symbols.data() + 1, symbols.size() - 1);
  const std::size_t start = out.size();
  out.resize(start + grid.cells.size());
  std::ranges::transform(grid.cells, out.data() + start,
                         [&](std::uint8_t value) { return symbols[value]; });
}

void appendBoxed(std::string& out, const Grid& grid, const Notation& notation) {
  requireSymbols(grid, notation);
  const std::size_t side = grid.box.side();
  const std::size_t width = notation.alphabet.empty() && side > 9 ? 2 : 1;
  std::string text;
  for (std::size_t row = 0; row < side; ++row) {
    if (row > 0 && row % grid.box.rows == 0) {
      for (const char c : text) out += c == '|' ? '+' : '-';  // a cross under each bar
      out += '\n';
    }
    text.clear();
    for (std::size_t column = 0; column < side; ++column) {
      if (column > 0) text += column % grid.box.columns == 0 ? " | " : " ";
      const std::string symbol = spellValue(grid.cells.at(row * side + column), notation);
      if (symbol.size() < width) text += ' ';
      text += symbol;
    }
    out.append(text).append("\n");
  }
}

void appendJson(std::string& out, const Grid& grid, const Notation& notation) {
  requireSymbols(grid, notation);
  for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
    const char* const startOfRow = cell == 0 ? "[[" : "],[";
    out += cell % grid.box.side() == 0 ? startOfRow : ",";
    printing::appendJson(out, spellValue(grid.cells[cell], notation));
  }
  out += grid.cells.empty() ? "[]" : "]]";
}

}  // namespace backtrack::sudoku
