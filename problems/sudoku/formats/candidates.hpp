#pragma once

// Puzzles that give the candidates of each cell. A cell either lists them, as in "258", or has
// nine places, each with its own digit or a blank, as in ".2..5..8.".

#include "alphabet.hpp"
#include "line.hpp"
#include "sizes.hpp"

namespace backtrack::sudoku::detail {

inline constexpr size_t candidatePlaces = classicCells * classicSide;

/// The candidates that the cells list, or nothing if they list none. A cell that is no list becomes
/// a stray of the reading.
std::vector<Candidates> readCandidates(const Cells& cells, size_t side, Reading& reading);

/// Turns a line of all 729 places into one of 81 lists.
Line gatherPlaces(const Line& line);

/// Whether a line may be the first of several that the places are spread over.
bool startsPlaces(const Line& line);

/// Whether a line may follow so many places.
bool continuesPlaces(const Line& line, size_t before);

/// Whether some cell of a line of places has more than one candidate.
bool hasOpenCell(const Line& line);

}  // namespace backtrack::sudoku::detail
