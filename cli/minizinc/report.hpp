#pragma once

#include <backtrack/limits.hpp>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <optional>

#include "flat_model.hpp"

namespace backtrack::flatzinc {

/// Standard output, as the FlatZinc specification lays it down. Any thread may call it.
class Report {
 public:
  struct Wishes {
    bool statistics = false;
    bool onlyLast = false;  ///< Of an optimisation's solutions.
    std::uint64_t mostSolutions = unlimited;
  };

  Seconds elapsed() const { return std::chrono::steady_clock::now() - begun_; }

  void startSearch(Wishes wishes) {
    const std::scoped_lock lock(mutex_);
    wishes_ = wishes;
    reading_ = elapsed();
  }

  /// A cost that is no lower than an earlier one is dropped.
  void add(std::string solution, std::optional<std::int64_t> cost, std::uint64_t newNodes) {
    const std::scoped_lock lock(mutex_);
    nodes_ += newNodes;
    if (cost && cost_ && *cost >= *cost_) return;
    cost_ = cost;
    held_ = std::move(solution += "----------\n");
    // MiniZinc may kill us at any time.
    if (!wishes_.onlyLast) write(std::exchange(held_, {}));
    if (++solutions_ == wishes_.mostSolutions) finish(false);
  }

  void addNodes(std::uint64_t newNodes) {
    const std::scoped_lock lock(mutex_);
    nodes_ += newNodes;
  }

  bool hasSolution() {
    const std::scoped_lock lock(mutex_);
    return solutions_ > 0;
  }

  /// Ends the process, and with it every other search.
  [[noreturn]] void finish(bool complete) {
    const std::scoped_lock lock(mutex_);
    if (solutions_ == 0) held_ = complete ? "=====UNSATISFIABLE=====\n" : "=====UNKNOWN=====\n";
    if (solutions_ > 0 && complete) held_ += "==========\n";
    if (wishes_.statistics) {
      const auto stat = [&](std::string_view name, auto value) {
        held_ += concat("%%%mzn-stat: ", name, "=", value, "\n");
      };
      stat("initTime", std::to_string(reading_.count()));
      stat("solveTime", std::to_string((elapsed() - reading_).count()));
      stat("nodes", nodes_);
      stat("solutions", solutions_);
      held_ += "%%%mzn-stat-end\n";
    }
    write(held_);
    std::_Exit(0);
  }

  /// Ends the process for an error, on whichever thread it was met.
  [[noreturn]] void fail(const std::string& file, const char* cause) {
    const std::scoped_lock lock(mutex_);
    std::fprintf(stderr, "fzn-backtrack: %s: %s\n", file.c_str(), cause);
    std::_Exit(2);
  }

 private:
  static void write(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0)
      return;
    std::perror("fzn-backtrack: cannot write");
    std::_Exit(2);
  }

  std::recursive_mutex mutex_;
  std::chrono::steady_clock::time_point begun_ = std::chrono::steady_clock::now();
  Seconds reading_{};
  Wishes wishes_;
  std::string held_;
  std::optional<std::int64_t> cost_;
  std::uint64_t solutions_ = 0;
  std::uint64_t nodes_ = 0;
};

}  // namespace backtrack::flatzinc
