#include "report.hpp"

#include <array>
#include <cinttypes>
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

}  // namespace

void Report::warn(const std::string& warning) {
  std::fprintf(stderr, "fzn-backtrack: warning: %s\n", warning.c_str());
}

void Report::log(const std::string& progress) const {
  if (flags_.verbose) std::fprintf(stderr, "%% %.3f s: %s\n", elapsed().count(), progress.c_str());
}

void Report::startSearch(std::uint64_t mostSolutions, bool onlyLast) {
  const std::scoped_lock lock(mutex_);
  mostSolutions_ = mostSolutions;
  onlyLast_ = onlyLast;
  searchBegun_ = elapsed();
}

void Report::add(std::string solution, std::optional<std::int64_t> cost) {
  // This line comes last, so a solution that is cut short cannot pass for a whole one.
  solution += "----------\n";
  const std::scoped_lock lock(mutex_);
  if (cost && cost_ && *cost >= *cost_) return;
  cost_ = cost;
  held_ = std::move(solution);
  if (!onlyLast_) print(std::exchange(held_, {}));
  if (++solutions_ == mostSolutions_) finish(false);
}

bool Report::hasSolution() {
  const std::scoped_lock lock(mutex_);
  return solutions_ > 0;
}

void Report::finish(bool complete) {
  const std::scoped_lock lock(mutex_);
  print(held_);
  if (solutions_ == 0) print(complete ? "=====UNSATISFIABLE=====\n" : "=====UNKNOWN=====\n");
  if (solutions_ > 0 && complete) print("==========\n");
  if (flags_.statistics) writeStatistics();
  std::_Exit(0);
}

void Report::writeStatistics() const {
  const Seconds now = elapsed();
  const Seconds preparing = searchBegun_.value_or(now);
  std::array<char, 512> text{};
  std::snprintf(text.data(), text.size(),
                "%%%%%%mzn-stat: initTime=%f\n"
                "%%%%%%mzn-stat: solveTime=%f\n"
                "%%%%%%mzn-stat: nodes=%" PRIu64
                "\n"
                "%%%%%%mzn-stat: solutions=%" PRIu64
                "\n"
                "%%%%%%mzn-stat-end\n",
                preparing.count(), (now - preparing).count(), nodes_.load(), solutions_);
  print(text.data());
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
