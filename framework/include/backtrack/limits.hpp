#pragma once

// When a search stops, why it did, and how much work it took.

#include <backtrack/stop.hpp>
#include <chrono>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string_view>

namespace backtrack {

using Seconds = std::chrono::duration<double>;

inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

struct Limits {
  std::uint64_t solutions = unlimited;
  std::uint64_t nodes = unlimited;
  Seconds time = Seconds::max();  ///< Wall-clock time, from the search's first step.
  StopToken stop{};
};

/// `tabulate`, `shortest` and a search of `skipSeen` stop, with the status `memoryLimit`, once they
/// hold about this much.
struct MemoryCap {
  std::uint64_t bytes = std::uint64_t{2} << 30;
};

/// Thrown by a model that depends on history, when it can remember no more. The search then ends
/// with the status `memoryLimit`. A call that gives no status, such as `count(model)`, lets it out.
struct MemoryLimitError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Status {
  unfinished,  ///< A range that has not reached its end.
  exhausted,   ///< The whole tree was searched.
  solutionLimit,
  nodeLimit,
  timeLimit,
  interrupted,  ///< By the stop token.
  failed,       ///< By an exception, which reached the caller.
  memoryLimit,  ///< By a MemoryCap.
};

constexpr bool isLimited(Status status) {
  return status == Status::solutionLimit || status == Status::nodeLimit ||
         status == Status::timeLimit || status == Status::memoryLimit;
}

constexpr std::string_view toString(Status status) {
  switch (status) {
    case Status::unfinished: return "unfinished";
    case Status::exhausted: return "exhausted";
    case Status::solutionLimit: return "solution-limit";
    case Status::nodeLimit: return "node-limit";
    case Status::timeLimit: return "time-limit";
    case Status::interrupted: return "interrupted";
    case Status::memoryLimit: return "memory-limit";
    case Status::failed: break;
  }
  return "failed";
}

namespace detail {

using Clock = std::chrono::steady_clock;

/// A count is exact or an error; it never wraps.
inline std::uint64_t exactSum(std::uint64_t left, std::uint64_t right) {
  if (right > unlimited - left) throw std::overflow_error("the count does not fit in 64 bits");
  return left + right;
}

}  // namespace detail

struct Stats {
  std::uint64_t nodes = 0;  ///< Partial solutions entered, the root included.
  std::uint64_t tests = 0;  ///< Calls of `isSafe`.
  std::uint64_t solutions = 0;

  Stats& operator+=(const Stats& other) {
    solutions = detail::exactSum(solutions, other.solutions);
    nodes += other.nodes;
    tests += other.tests;
    return *this;
  }
  bool operator==(const Stats&) const = default;
};

template <class T>
struct Result {
  T value{};
  Status status = Status::unfinished;
  Stats stats{};
};

}  // namespace backtrack
