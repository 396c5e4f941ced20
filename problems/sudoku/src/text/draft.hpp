#pragma once

#include <backtrack/problems/sudoku/text.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::sudoku::detail {

/// A puzzle whose cells have been found, but whose symbols have no values yet.
struct Draft {
  std::size_t side = 0;
  std::vector<std::string> cells{};     // row by row
  std::vector<std::size_t> rowLines{};  // the line of each row
  std::optional<Box> drawnBox{};        // as bars and rules show it
  bool spaced = false;                  // whether a cell could have had two digits
  std::string error{};
  std::size_t errorLine = 0;
};

inline Draft faultyDraft(std::size_t line, std::string cause) {
  return {.error = std::move(cause), .errorLine = line};
}

/// Finds the alphabet and the box, and checks the symbols and the clues.
void decodeDraft(const Draft& draft, const ReadOptions& options, Entry& entry);

}  // namespace backtrack::sudoku::detail
