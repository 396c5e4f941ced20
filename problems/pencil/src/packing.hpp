#pragma once

#include "address_cursor.hpp"

namespace backtrack::pencil::detail {

/// Fills a sheet, whose size is known, from the last part of its address.
void unpackCells(AddressCursor& cursor, Sheet& sheet, const Notation& notation);

}  // namespace backtrack::pencil::detail
