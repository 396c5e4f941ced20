#pragma once

#include <backtrack/csp/answer.hpp>
#include <backtrack/limits.hpp>
#include <mutex>
#include <optional>
#include <string>

#include "flags.hpp"

namespace backtrack::flatzinc {

inline constexpr int errorStatus = 2;

/// All that a run prints, with standard output as the FlatZinc specification lays it down.
///
/// Any thread may call it. The members that end the process need no memory, which may have run out.
class Report {
 public:
  explicit Report(Flags flags) : flags_(std::move(flags)) {}

  Seconds elapsed() const { return std::chrono::steady_clock::now() - begun_; }

  static void warn(const std::string& warning);
  /// Only under `-v`.
  void log(const std::string& progress) const;

  /// With `onlyLast`, each solution is held back until it is known to be the last.
  void startSearch(bool onlyLast);
  /// With an objective, each solution must be better than the last.
  void add(std::string solution, std::optional<std::int64_t> objective, bool isNearEdge);
  /// All that the search has done so far. No solution is better than `bound`.
  void setWork(const csp::SolverStats& work, std::optional<std::int64_t> bound);
  /// That of the best solution.
  std::optional<std::int64_t> objective();
  /// When optimising, only the best counts.
  bool hasSolutionNearEdge();

  /// Ends the process, and with it every other search.
  [[noreturn]] void finish(bool complete);
  /// Ends the process for an error, after the best solution so far.
  [[noreturn]] void fail(const char* cause);
  /// The same, for the exception that is being handled.
  [[noreturn]] void failWithCurrentException();

 private:
  void writeStatistics() const;

  const Flags flags_;
  const std::chrono::steady_clock::time_point begun_ = std::chrono::steady_clock::now();

  std::recursive_mutex mutex_;  // of what follows, and of standard output
  std::optional<Seconds> searchBegun_;
  bool onlyLast_ = false;
  std::string held_;
  std::optional<std::int64_t> objective_;
  std::optional<std::int64_t> bound_;
  csp::SolverStats work_{};
  bool isNearEdge_ = false;
  std::uint64_t solutions_ = 0;
};

}  // namespace backtrack::flatzinc
