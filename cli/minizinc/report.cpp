#include "report.hpp"

#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace backtrack::flatzinc {
namespace {

/// At once, since MiniZinc may kill us at any time.
void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0)
    return;
  std::perror("fzn-backtrack: cannot write");
  std::_Exit(errorStatus);
}

template <class Number>
  requires std::is_arithmetic_v<Number>
void printStatistic(const char* name, Number value) {
  std::array<char, 32> digits{};
  if constexpr (std::integral<Number>) {
    std::to_chars(digits.begin(), digits.end() - 1, value);
  } else {
    std::snprintf(digits.data(), digits.size(), "%f", value);
  }
  std::array<char, 80> line{};
  std::snprintf(line.data(), line.size(), "%%%%%%mzn-stat: %s=%s\n", name, digits.data());
  print(line.data());
}

}  // namespace

void Report::warn(const std::string& warning) {
  std::fprintf(stderr, "fzn-backtrack: warning: %s\n", warning.c_str());
}

void Report::log(const std::string& progress) const {
  if (flags_.verbose) std::fprintf(stderr, "%% %.3f s: %s\n", elapsed().count(), progress.c_str());
}

void Report::startSearch(bool onlyLast) {
  const std::scoped_lock lock(mutex_);
  onlyLast_ = onlyLast;
  searchBegun_ = elapsed();
}

void Report::add(std::string solution, std::optional<std::int64_t> objective, bool isNearEdge) {
  // This line comes last, so a solution that is cut short cannot pass for a whole one.
  solution += "----------\n";
  const std::scoped_lock lock(mutex_);
  objective_ = objective;
  isNearEdge_ = isNearEdge || (isNearEdge_ && !objective);
  held_ = std::move(solution);
  if (!onlyLast_) print(std::exchange(held_, {}));
  ++solutions_;
}

void Report::setWork(const csp::SolverStats& work, std::optional<std::int64_t> bound) {
  const std::scoped_lock lock(mutex_);
  work_ = work;
  bound_ = bound;
}

std::optional<std::int64_t> Report::objective() {
  const std::scoped_lock lock(mutex_);
  return objective_;
}

bool Report::hasSolutionNearEdge() {
  const std::scoped_lock lock(mutex_);
  return isNearEdge_;
}

void Report::finish(bool complete) {
  const std::scoped_lock lock(mutex_);
  print(held_);
  if (solutions_ == 0) print(complete ? "=====UNSATISFIABLE=====\n" : "=====UNKNOWN=====\n");
  if (solutions_ > 0 && complete) print("==========\n");
  if (complete) bound_ = objective_;
  if (flags_.statistics) writeStatistics();
  std::_Exit(0);
}

void Report::writeStatistics() const {
  const Seconds now = elapsed();
  const Seconds preparing = searchBegun_.value_or(now);
  printStatistic("initTime", preparing.count());
  printStatistic("solveTime", (now - preparing).count());
  printStatistic("nodes", work_.nodes);
  printStatistic("solutions", solutions_);
  printStatistic("failures", work_.conflicts);
  printStatistic("restarts", work_.restarts);
  printStatistic("nogoods", work_.nogoods);
  printStatistic("propagations", work_.propagations);
  printStatistic("peakDepth", work_.peakDepth);
  if (objective_) printStatistic("objective", *objective_);
  if (bound_) printStatistic("objectiveBound", *bound_);
  print("%%%mzn-stat-end\n");
}

void Report::fail(const char* cause) {
  const std::scoped_lock lock(mutex_);
  print(held_);
  std::fprintf(stderr, "fzn-backtrack: %s: %s\n", flags_.file.c_str(), cause);
  std::_Exit(errorStatus);
}

void Report::failWithCurrentException() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    fail(flags_.threads > 1 ? "ran out of memory; lower -p, or allow more" : "ran out of memory");
  } catch (const std::exception& error) {
    fail(error.what());
  }
}

}  // namespace backtrack::flatzinc
