#pragma once

#include <backtrack/limits.hpp>

namespace backtrack {

/// Shares one time limit among several searches. The time runs from its making.
class Deadline {
 public:
  explicit Deadline(Limits limits) : limits_(std::move(limits)) {}

  Limits left() const {
    Limits rest = limits_;
    if (rest.time != Seconds::max()) rest.time -= detail::Clock::now() - start_;
    return rest;
  }

 private:
  Limits limits_;
  detail::Clock::time_point start_ = detail::Clock::now();
};

}  // namespace backtrack
