#pragma once

#include <backtrack/problems/exact_cover/instance.hpp>
#include <backtrack/problems/input_error.hpp>
#include <optional>

namespace backtrack::cover::reading {

/// What comes of reading a file in one way. Some files can be read in two, and then the readings
/// are compared, so nothing is thrown or printed yet.
struct Reading {
  struct Warning {
    std::size_t line = 0;
    std::string text;
  };

  Instance instance{};  ///< As far as it got.
  std::vector<Warning> warnings{};
  std::optional<InputError> fault{};

  /// Whether it is valid, and more than a list of items, which almost any one line is.
  bool isPlausible() const { return !fault && instance.optionCount() > 0; }
};

}  // namespace backtrack::cover::reading
