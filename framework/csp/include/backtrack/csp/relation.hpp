#pragma once

#include <cstdint>

namespace backtrack::csp {

enum class Relation : std::uint32_t { equal, notEqual, atMost, atLeast };

}  // namespace backtrack::csp
