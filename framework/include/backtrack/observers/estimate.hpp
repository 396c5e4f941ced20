#pragma once

// Knuth's estimate of a tree's size from random paths ("Estimating the efficiency of backtrack
// programs", 1975): a node reached through choices among d1, d2, ... stands for d1 * d2 * ...
// nodes.

#include <backtrack/adaptor.hpp>
#include <backtrack/detail/limit_brake.hpp>
#include <backtrack/random.hpp>
#include <backtrack/scheduling/task.hpp>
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
  long double weight = 1;  // how many nodes the current one stands for
  long double solutions = 0;
  long double nodes = 0;
  Path path{};
};

/// Offers one safe choice at each node, picked at random.
template <Problem P>
class Probe : public Adaptor<P> {
 public:
  Probe(P model, Random& random, Sample& sample, LimitChecker& checker)
      : Adaptor<P>(std::move(model)), random_(&random), sample_(&sample), checker_(&checker) {}

  std::vector<ChoiceOf<P>> choices() const {
    std::vector<ChoiceOf<P>> picked;
    std::uint64_t safe = 0;
    std::uint64_t index = 0;
    for (ChoiceOf<P> choice : Adaptor<P>::choices()) {
      if (Adaptor<P>::isSafe(choice) && random_->below(++safe) == 0) {
        if (safe > 1) sample_->path.pop_back();
        sample_->path.push_back(index);
        picked.clear();
        picked.push_back(std::move(choice));
      }
      if (++index == widest || checker_->poll() != Status::unfinished) break;
    }
    sample_->weight *= static_cast<long double>(safe);
    return picked;
  }

  std::optional<std::uint64_t> countBelow()
    requires CountsBelow<P>
  {
    const auto below = this->adapted().countBelow();
    if (below) sample_->solutions += sample_->weight * static_cast<long double>(*below);
    return below;
  }

 private:
  static constexpr std::uint64_t widest = 1U << 24;  // a range of choices may be endless

  Random* random_;
  Sample* sample_;
  LimitChecker* checker_;
};

/// Walks one random path on the engine, and says how much work that was, in nodes.
template <Splittable P>
std::uint64_t probe(Search<Probe<P>>& search, Sample& sample, bool counting, const Limits& limits) {
  struct ProbeBrake : LimitBrake {
    bool mayCountBelow(std::size_t /*depth*/) const { return counting; }
    bool counting;
  };
  constexpr std::uint64_t nodesPerCount = 2000;

  std::uint64_t work = 0;
  auto tally = [&](const Step<Probe<P>>& step) {
    if (step.event == Event::enter) {
      sample.nodes += sample.weight;
      ++work;
    }
    if (step.event == Event::solution) sample.solutions += sample.weight;
    if (step.event == Event::counted) work += nodesPerCount;
  };
  ProbeBrake brake{LimitBrake(limits), counting};
  sample = {};
  search.seek({});
  search.resetStats();
  search.advance(brake, tally);
  return work;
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
template <Splittable P>
Approximation secondsPerNode(const P& model, const std::vector<Path>& paths, bool counting,
                             LimitChecker& checker) {
  scheduling::Searcher<P> searcher{P(model)};
  Mean each;
  Seconds time{};
  std::uint64_t nodes = 0;
  for (const Path& path : paths) {
    if (nodes > 0 && checker.check() != Status::unfinished) break;
    scheduling::Report<> report;
    const auto start = Clock::now();
    searcher.run({{path}, {.time = Seconds(0.01)}, counting}, report);
    if (report.stats.nodes == 0) continue;
    const Seconds spent = Clock::now() - start - report.replay;
    each.add(spent.count() / static_cast<double>(report.stats.nodes));
    time += spent;
    nodes += report.stats.nodes;
  }
  return {time.count() / static_cast<double>(std::max<std::uint64_t>(nodes, 1)),
          each.result().error};
}

}  // namespace detail

/// Estimates the search without running it. The errors are standard errors, and are themselves too
/// small where a few rare paths hold most of the tree.
template <Splittable P>
Estimate estimate(const P& model, const EstimateOptions& options = {}) {
  constexpr std::size_t timedPaths = 16;
  constexpr std::uint64_t mostProbes = 100'000;

  Random random(options.seed);
  detail::Sample sample;
  LimitChecker checker(options.limits);
  detail::Search<detail::Probe<P>> search({model, random, sample, checker});
  detail::Mean nodes;
  detail::Mean solutions;
  std::vector<Path> paths{Path{}};
  std::uint64_t probes = 0;
  for (std::uint64_t work = 0; work < options.limits.nodes && probes < mostProbes; ++probes) {
    if (checker.check() != Status::unfinished) break;
    work += detail::probe(search, sample, options.counting, options.limits);
    if (!search.exhausted() || checker.check() != Status::unfinished) break;  // only half a path
    nodes.add(sample.nodes);
    solutions.add(sample.solutions);
    if (paths.size() < timedPaths) paths.push_back(sample.path);
  }

  const auto size = nodes.result();
  const auto pace = detail::secondsPerNode(model, paths, options.counting, checker);
  const Approximation seconds{size.value * pace.value,
                              std::hypot(size.error * pace.value, size.value * pace.error)};
  return {size, solutions.result(), seconds, probes};
}

}  // namespace backtrack
