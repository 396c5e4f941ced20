#include <algorithm>
#include <backtrack/csp/detail/merging_trial.hpp>
#include <backtrack/random.hpp>
#include <cmath>

namespace backtrack::csp::detail {
namespace {

constexpr double fewestNodes = 500;
constexpr double endless = 1e300;

/// The gain of merging grows as a count goes on, so a young one need not show much.
double leastGainAfter(double nodes) {
  return std::min(1.05 * std::sqrt(std::sqrt(nodes / fewestNodes)), 4.0);
}

/// Knuth's estimate of the nodes, from random paths. It stops once it has cost a small share of
/// what it predicts.
double forecastNodes(Problem& problem, LimitChecker& checker) {
  constexpr double ample = 1e15;
  Random random(0);
  std::vector<Fact> path;
  double total = 0;
  double probes = 0;
  for (double work = 0;
       work * 200 <= total / std::max(probes, 1.0) && work < 20'000 && total < ample; ++probes) {
    for (double weight = 1; problem.choices().count > 0 && total < ample;) {
      if (checker.poll() != Status::unfinished) return 0;
      // A branch that fails at once is not followed, so that the path gets deep.
      const std::array<Fact, 2> both = problem.choices().facts;
      const std::size_t side = random.below(2);
      const bool hasOther = problem.apply(both[1 - side]);
      problem.undo(both[1 - side]);
      total += 2 * weight;
      work += 2;
      if (problem.apply(path.emplace_back(both[side]))) {
        weight *= hasOther ? 2 : 1;
      } else if (hasOther) {
        problem.undo(path.back());
        problem.apply(path.back() = both[1 - side]);
      }
    }
    if (path.empty()) return 0;
    for (; !path.empty(); path.pop_back()) problem.undo(path.back());
  }
  return total / probes;
}

}  // namespace

MergingTrial::MergingTrial(Problem plain, LimitChecker& checker) {
  // A node with a key costs about three of the plain search's.
  constexpr double share = 1.0 / 40;
  patience_ = std::max(share * forecastNodes(plain, checker), fewestNodes);
}

void MergingTrial::note(backtrack::Event event, std::size_t place) {
  if (place >= lastSubtree_.size()) lastSubtree_.resize(place + 1);
  if (event == backtrack::Event::enter) {
    atEntry_.push_back(++unmergedNodes_);
    if (++nodes_ >= patience_) {
      if (unmergedNodes_ < leastGainAfter(nodes_) * nodes_) throw DoesNotPay{};
      patience_ *= 1.25;
    }
  } else if (event == backtrack::Event::leave) {
    if (!std::exchange(isLeaf_, false)) lastSubtree_[place] = unmergedNodes_ - atEntry_.back();
    atEntry_.pop_back();
  } else {
    isLeaf_ = true;
    if (event == backtrack::Event::counted)
      unmergedNodes_ = std::min(unmergedNodes_ + lastSubtree_[place], endless);
  }
}

}  // namespace backtrack::csp::detail
