#pragma once

// Turns rows of words into a sheet, with a header or without.

#include "rows.hpp"

namespace backtrack::pencil::detail {

/// A line such as `5 7`, `5x7` or `10 10 2`.
struct Header {
  std::size_t line;
  std::ptrdiff_t indent;  ///< The empty fields before it.
  int rows;
  int columns;
  std::optional<int> stars;
};

std::optional<Header> headerOf(const Row& row);

Sheet readUnder(const Header& header, Rows rows, const Notation& notation);

/// There must be a row that is not empty.
Sheet readHeadless(Rows rows, const Notation& notation);

}  // namespace backtrack::pencil::detail
