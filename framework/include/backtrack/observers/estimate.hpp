#pragma once

// Knuth's estimate of a tree's size from random paths ("Estimating the efficiency of backtrack
// programs", 1975): a node reached through choices among d1, d2, ... stands for d1 * d2 * ...
// nodes.

#include <backtrack/random.hpp>
#include <backtrack/scheduling/task.hpp>
#include <backtrack/scheduling/tree.hpp>
#include <cmath>
#include <limits>
#include <vector>

namespace backtrack {

/// A mean and its standard error. They are long doubles because trees get larger than 1e308.
struct Approximation {
  long double value = 0;
  long double error = 0;
};

struct Estimate {
  Approximation nodes{};
  Approximation solutions{};
  Approximation seconds{};  ///< On one thread. This one is timed, so it varies from run to run.
  std::uint64_t probes = 0;
};

/// The estimate ends when the probes have entered `limits.nodes` nodes, or at another limit.
struct EstimateOptions {
  std::uint64_t seed = 0;
  bool counting = false;  ///< Estimate `count`, which uses `countBelow`, and not `solutions`.
  Limits limits{.nodes = 1'000'000};
};

namespace detail {

/// What one random path says of the whole tree.
struct Sample {
  long double solutions = 0;
  long double nodes = 0;
  Path path{};
  std::uint64_t work = 0;  // in nodes
};

/// Picks one of the safe choices of the walker's root at random, and says how many there are.
inline std::uint64_t pickChoice(const Walker& walker, Random& random, LimitChecker& checker,
                                std::uint64_t& picked) {
  constexpr std::uint64_t widest = 1U << 24;  // a range of choices may be endless
  std::uint64_t safe = 0;
  walker.forEachChoice([&](std::uint64_t index, bool isSafe) {
    if (isSafe && random.below(++safe) == 0) picked = index;
    return index + 1 < widest && checker.poll() == Status::unfinished;
  });
  return safe;
}

/// Walks one random path, unless a limit comes first.
inline std::optional<Sample> probe(Walker& walker, Random& random, LimitChecker& checker,
                                   const EstimateOptions& options) {
  constexpr std::uint64_t nodesPerCount = 2000;
  Sample sample;
  long double weight = 1;  // how many nodes the current one stands for
  walker.returnToTop();
  for (bool alive = true; sample.work < options.limits.nodes;) {
    sample.nodes += weight;
    ++sample.work;
    if (!alive) return sample;
    if (walker.isSolution()) {
      sample.solutions += weight;
    } else if (const auto below = options.counting ? walker.countBelow() : std::nullopt) {
      sample.solutions += weight * static_cast<long double>(*below);
      sample.work += nodesPerCount;
      return sample;
    }
    std::uint64_t picked = 0;
    const std::uint64_t safe = pickChoice(walker, random, checker, picked);
    if (checker.poll() != Status::unfinished) break;
    if (safe == 0) return sample;
    weight *= static_cast<long double>(safe);
    sample.path.push_back(picked);
    alive = walker.descend(picked);
  }
  return std::nullopt;
}

/// Welford's running mean and variance.
class Mean {
 public:
  void add(long double value) {
    const long double distance = value - mean_;
    mean_ += distance / ++count_;
    squares_ += distance * (value - mean_);
  }

  Approximation result() const {
    return {mean_, count_ < 2 ? mean_ : std::sqrt(squares_ / (count_ - 1) / count_)};
  }

 private:
  long double count_ = 0;
  long double mean_ = 0;
  long double squares_ = 0;
};

/// The seconds that a node takes, from short runs of the real search at each of the paths.
inline Approximation secondsPerNode(const scheduling::Worker<scheduling::NoBatch>& worker,
                                    const std::vector<Path>& paths, bool counting,
                                    LimitChecker& checker) {
  Mean each;
  Seconds time{};
  std::uint64_t nodes = 0;
  for (const Path& path : paths) {
    if (nodes > 0 && checker.check() != Status::unfinished) break;
    scheduling::Report<> report;
    const auto start = Clock::now();
    worker({{path}, {.time = Seconds(0.01)}, counting}, report);
    if (report.stats.nodes == 0) continue;
    const Seconds spent = Clock::now() - start - report.replay;
    each.add(spent.count() / static_cast<double>(report.stats.nodes));
    time += spent;
    nodes += report.stats.nodes;
  }
  return {time.count() / static_cast<double>(std::max<std::uint64_t>(nodes, 1)),
          each.result().error};
}

inline Estimate estimateTree(const scheduling::Tree& tree,
                             const scheduling::Worker<scheduling::NoBatch>& worker,
                             const EstimateOptions& options) {
  constexpr std::size_t timedPaths = 16;
  constexpr std::uint64_t mostProbes = 100'000;

  Random random(options.seed);
  LimitChecker checker(options.limits);
  const auto walker = tree.walk();
  Mean nodes;
  Mean solutions;
  std::vector<Path> paths{Path{}};
  std::uint64_t probes = 0;
  for (std::uint64_t work = 0; work < options.limits.nodes && probes < mostProbes; ++probes) {
    if (checker.check() != Status::unfinished) break;
    const std::optional<Sample> sample = probe(*walker, random, checker, options);
    if (!sample || checker.check() != Status::unfinished) break;  // only half a path
    work += sample->work;
    nodes.add(sample->nodes);
    solutions.add(sample->solutions);
    if (paths.size() < timedPaths) paths.push_back(sample->path);
  }

  const auto size = nodes.result();
  const auto pace = secondsPerNode(worker, paths, options.counting, checker);
  const Approximation seconds{size.value * pace.value,
                              std::hypot(size.error * pace.value, size.value * pace.error)};
  return {size, solutions.result(), seconds, probes};
}

}  // namespace detail

/// Estimates the search without running it. The errors are standard errors, and are themselves too
/// small where a few rare paths hold most of the tree.
template <Splittable P>
BACKTRACK_COLD Estimate estimate(const P& model, const EstimateOptions& options = {}) {
  scheduling::Searcher<P> searcher{P(model)};
  const auto work = [&](const scheduling::Task& task, scheduling::Report<>& report) {
    searcher.run(task, report);
  };
  return detail::estimateTree(model, work, options);
}

}  // namespace backtrack
