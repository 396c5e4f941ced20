#pragma once

// The text format of Knuth's programs DLX1 and DLX2, and matrices of 0s and 1s.

#include <backtrack/problems/exact_cover/instance.hpp>
#include <backtrack/problems/input_error.hpp>
#include <cstddef>
#include <functional>
#include <istream>
#include <string>

namespace backtrack::cover {

inline constexpr std::size_t longestLine = std::size_t{32} << 20;

using WarningHandler = std::function<void(std::size_t line, const std::string& message)>;

/// Throws InputError, with the line and the cause.
Instance read(std::istream& in, const WarningHandler& warn = {});

std::string toText(const Instance& instance);

}  // namespace backtrack::cover
