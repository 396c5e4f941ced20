// When to merge. A sweep cannot look ahead as the search does, so it may be far quicker or far
// slower, and only running it tells which. It runs on a budget: a small share of the search's
// estimated work. Little is lost if it runs out.

#include <backtrack/problems/exact_cover/merged.hpp>
#include <chrono>
#include <new>

#include "item_order.hpp"
#include "sweep.hpp"

namespace backtrack::cover {
namespace merging {
namespace {

/// A tree with so few nodes, or a search for so few covers, is not worth any preparation.
constexpr std::uint64_t tinyTree = 128;
constexpr std::uint64_t fewCovers = 1000;
/// The sweep gets one node, which costs about ten options, for so many that the search would take.
constexpr double optionsPerNode = 256;
/// What it gets at least, where the instance's shape promises more than the estimate does.
constexpr double trustedBudget = 1 << 22;
/// More nodes than any table holds.
constexpr double endlessBudget = 1e12;

/// Shares one time limit among several phases.
class Deadline {
 public:
  explicit Deadline(Limits limits) : limits_(std::move(limits)) {}

  Limits left(std::uint64_t nodes = unlimited) const {
    Limits rest = limits_;
    rest.nodes = std::min(rest.nodes, nodes);
    if (rest.time != Seconds::max()) rest.time -= std::chrono::steady_clock::now() - start_;
    return rest;
  }

 private:
  Limits limits_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

ExactCover afterForcedOptions(ExactCover model) {
  if (model.choices().size() == 1) model.apply(model.choices().front());
  return model;
}

struct Forecast {
  double options = 0;  // that the whole search takes, the forced ones included
  bool sawCover = false;
};

/// Knuth's estimate from random paths. Unlike `backtrack::estimate` it times nothing, and it stops
/// once it has cost a small share of what it predicts.
Forecast forecastSearch(ExactCover& model, LimitChecker& checker) {
  constexpr double ample = endlessBudget * optionsPerNode;
  Random random(0);
  Forecast forecast;
  std::vector<std::uint32_t> path;
  double total = 0;
  double work = 0;
  for (double probes = 1; work < std::clamp(forecast.options / 256, 500.0, 20'000.0); ++probes) {
    for (double weight = 1; !model.choices().empty() && total < ample;) {
      if (checker.poll() != Status::unfinished) return forecast;
      const std::size_t before = model.state().size();
      weight *= static_cast<double>(model.choices().size());
      path.push_back(model.choices()[random.below(model.choices().size())]);
      model.apply(path.back());
      const auto taken = static_cast<double>(model.state().size() - before);
      work += taken;
      total += weight * taken;
    }
    forecast = {total / probes, forecast.sawCover || model.isSolution()};
    if (path.empty()) break;
    for (; !path.empty(); path.pop_back()) model.undo(path.back());
  }
  return forecast;
}

/// Empty if the sweep ran out of its budget, or did not start.
std::optional<Covers> sweepOnBudget(ExactCover model, const Deadline& deadline, MemoryCap cap) {
  const Limits limits = deadline.left();
  LimitChecker checker(limits);
  const Forecast forecast = forecastSearch(model, checker);
  // A search for K covers is taken to need a few hundred options for each.
  double budget = std::min(
      {forecast.options / optionsPerNode, static_cast<double>(limits.solutions), endlessBudget});

  const Reduced matrix(model.instance(), model.state());
  const Items order = narrowOrder(matrix, budget, checker);
  if (checker.check() != Status::unfinished) return std::nullopt;
  // Random paths miss whatever lies below a level that few of them pass, such as a second part.
  const Frontier frontier(matrix, order);
  if (frontier.subproblems < trustedBudget || (frontier.parts > 1 && !forecast.sawCover)) {
    budget = std::max(budget, trustedBudget);
  }
  if (budget < static_cast<double>(order.size())) return std::nullopt;

  Sweep sweep(matrix, order);
  // A node costs more if its key is long, or if it has many options to test.
  const std::size_t cost = 1 + sweep.key().size() / 64 + matrix.options() / (order.size() + 1) / 32;
  const auto nodes = static_cast<std::uint64_t>(budget) / cost;
  try {
    auto covers = backtrack::tabulate<Count>(std::move(sweep), &Sweep::key, deadline.left(nodes), cap);
    if (covers.status() != Status::nodeLimit || limits.nodes <= nodes) return covers;
  } catch (const std::bad_alloc&) {
    return std::nullopt;  // the search needs no table
  }
  return std::nullopt;
}

}  // namespace
}  // namespace merging

Covers tabulate(const ExactCover& model, const Limits& limits, MemoryCap cap) {
  const merging::Deadline deadline(limits);
  auto tiny = backtrack::tabulate<Count>(model, deadline.left(merging::tinyTree), cap);
  if (tiny.status() != Status::nodeLimit) return tiny;
  const auto merged = merging::sweepOnBudget(merging::afterForcedOptions(model), deadline, cap);
  if (merged && merged->status() != Status::memoryLimit) return *merged;
  return backtrack::tabulate<Count>(model, deadline.left(), cap);
}

Covers tabulate(Instance instance, const Limits& limits, MemoryCap cap) {
  return cover::tabulate(ExactCover(std::move(instance)), limits, cap);
}

Result<Count> tryCount(const ExactCover& model, const Limits& limits, MemoryCap cap) {
  if (limits.solutions <= merging::fewCovers) return {};
  const merging::Deadline deadline(limits);
  ExactCover root = merging::afterForcedOptions(model);
  const auto tiny = backtrack::count(root, deadline.left(merging::tinyTree));
  if (tiny.status != Status::nodeLimit) return {tiny.value, tiny.status, tiny.stats};

  const auto merged = merging::sweepOnBudget(std::move(root), deadline, cap);
  if (!merged) return {0, LimitChecker(deadline.left()).check()};
  const Status status = merged->status();
  const bool known = status == Status::exhausted || status == Status::solutionLimit;
  return {known ? merged->count() : 0, status, merged->stats()};
}

}  // namespace backtrack::cover
