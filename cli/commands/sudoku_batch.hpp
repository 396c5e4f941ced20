#pragma once

#include "sudoku_source.hpp"

namespace backtrack::cli::detail {

/// A solution of `puzzle`, or the puzzle itself, in one of the command's formats.
void appendGrid(std::string& out, const std::string& format, const sudoku::Grid& puzzle,
                const sudoku::Grid& grid, const sudoku::Notation& notation);

/// What stands for a puzzle that is `invalid`, or has `none`.
std::string placeholder(const CommonOptions& options, const std::string& word);

// These spread whole puzzles over the threads, and give the exit status.
int solveBatch(Session& session, PuzzleSource& source);
int generatePuzzles(Session& session, std::uint64_t count, sudoku::Box box,
                    const sudoku::Notation& notation);

}  // namespace backtrack::cli::detail
