#pragma once

#include "cells.hpp"

namespace backtrack::pencil::detail {

/// Reads `HOST/p?GENRE/COLUMNS/ROWS/CELLS`, where the stars come before a grid of regions.
Sheet readAddress(std::string_view address, std::size_t line, const Notation& notation);

}  // namespace backtrack::pencil::detail
