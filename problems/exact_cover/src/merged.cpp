// When to merge. A sweep cannot look ahead as the search does, so it may be far quicker or far
// slower, and only running it tells which. It runs on a budget: a small share of the search's
// estimated work. Little is lost if it runs out.

#include <backtrack/deadline.hpp>
#include <backtrack/problems/exact_cover/merged.hpp>
#include <chrono>
#include <new>

#include "item_order.hpp"
#include "sweep.hpp"

namespace backtrack::cover {
namespace merging {
namespace {

/// A tree with so few nodes, or a search for so few covers, is not worth any preparation.
constexpr double tinyTree = 16;
constexpr std::uint64_t fewCovers = 1000;
/// The sweep gets one node, which costs about ten options, for so many that the search would take.
constexpr double optionsPerNode = 256;
/// A guess, for a search that stops after some of the covers.
constexpr double optionsPerCover = 256;
/// So many subproblems take about a second at worst.
constexpr double smallTable = 1 << 22;
/// The most nodes of a search that runs only to check its estimate.
constexpr double longestTrial = 1 << 24;
/// More nodes than any table holds.
constexpr double endlessBudget = 1e12;

struct Forecast {
  double options = 0;  // that the whole search takes, the forced ones included
  bool sawCover = false;
};

/// Knuth's estimate from random paths. Unlike `backtrack::estimate` it times nothing, and it stops
/// once it has cost a small share of what it predicts.
Forecast forecastSearch(ExactCover model, LimitChecker& checker) {
  constexpr double ample = endlessBudget * optionsPerNode;
  Random random(0);
  Forecast forecast;
  std::vector<std::uint32_t> path;
  double total = 0;
  double work = 0;
  for (double probes = 1; work < std::clamp(forecast.options / 1024, 500.0, 10'000.0); ++probes) {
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

/// Empty if `tabulate(limits)` needs more than so many nodes.
template <std::invocable<Limits> Tabulate>
std::optional<Covers> within(double nodes, const Deadline& deadline, Tabulate tabulate) {
  Limits limits = deadline.left();
  if (static_cast<double>(limits.nodes) <= nodes) return tabulate(limits);
  limits.nodes = static_cast<std::uint64_t>(nodes);
  Covers covers = tabulate(limits);
  return covers.status() == Status::nodeLimit ? std::nullopt : std::optional(std::move(covers));
}

/// Empty if the covers are better left to the search.
std::optional<Covers> attempt(ExactCover& model, const Deadline& deadline, MemoryCap cap) {
  const auto search = [&](const Limits& limits) {
    return backtrack::tabulate<Count>(model, limits, cap);
  };
  if (model.choices().size() == 1) model.apply(model.choices().front());
  if (auto covers = within(tinyTree, deadline, search)) return covers;

  LimitChecker checker(deadline.left());
  const Forecast forecast = forecastSearch(model, checker);
  const auto wanted = static_cast<double>(deadline.left().solutions);
  const double work = std::min(forecast.options, wanted * optionsPerCover);
  double budget = std::min(work / optionsPerNode, endlessBudget);
  const Reduced matrix(model.instance(), model.state());
  const Items order = narrowOrder(matrix, budget / 4, checker);
  if (checker.check() != Status::unfinished) return std::nullopt;

  // Random paths miss whatever lies below a level that few of them pass, such as a second part. So
  // if the shape suits a sweep, the search has to prove a low estimate by finishing.
  const Frontier frontier(matrix, order);
  if (frontier.subproblems < smallTable || (frontier.parts > 1 && !forecast.sawCover)) {
    const double affordable = std::min(frontier.subproblems / 16, longestTrial);
    if (work < affordable) {
      if (auto covers = within(std::min(16 * work, affordable), deadline, search)) return covers;
    }
    budget = endlessBudget;
  }
  if (budget < static_cast<double>(order.size())) return std::nullopt;

  Sweep sweep(matrix, order);
  // A node costs more if its key is long, or if it has many options to test.
  const std::size_t cost = 1 + sweep.key().size() / 64 + matrix.options() / order.size() / 32;
  return within(budget / static_cast<double>(cost), deadline, [&](const Limits& limits) {
    try {
      return backtrack::tabulate<Count>(std::move(sweep), &Sweep::key, limits, cap);
    } catch (const std::bad_alloc&) {
      // The machine's own limit came first. A table with no room at all has the status for that.
      return backtrack::tabulate<Count>(Sweep(matrix, order), &Sweep::key, limits, MemoryCap{0});
    }
  });
}

}  // namespace
}  // namespace merging

Covers tabulate(ExactCover model, const Limits& limits, MemoryCap cap) {
  const Deadline deadline(limits);
  if (auto covers = merging::attempt(model, deadline, cap)) return std::move(*covers);
  return backtrack::tabulate<Count>(std::move(model), deadline.left(), cap);
}

Covers tabulate(Instance instance, const Limits& limits, MemoryCap cap) {
  return cover::tabulate(ExactCover(std::move(instance)), limits, cap);
}

Result<Count> tryCount(ExactCover& model, const Limits& limits, MemoryCap cap) {
  if (limits.solutions <= merging::fewCovers) return {};
  const Deadline deadline(limits);
  const auto covers = merging::attempt(model, deadline, cap);
  if (!covers) return {0, LimitChecker(deadline.left()).check()};
  const Status status = covers->status();
  const bool known = status == Status::exhausted || status == Status::solutionLimit;
  return {known ? covers->count() : 0, status, covers->stats()};
}

}  // namespace backtrack::cover
