#pragma once

#include <backtrack/csp/detail/sweep.hpp>
#include <backtrack/observer.hpp>
#include <vector>

namespace backtrack::csp::detail {

/// Watches a count that merges equal subproblems, and ends it if that does not pay. It goes by
/// counts and never by the clock, so that a seed gives the same samples on every run.
class MergingTrial {
 public:
  /// What it throws through the count.
  struct DoesNotPay {};

  /// The count may take a small share of what the plain search is expected to, and then must show
  /// a gain.
  MergingTrial(Problem plain, LimitChecker& checker);

  template <class P>
  void operator()(const Step<P>& step) {
    if (step.event == backtrack::Event::accept || step.event == backtrack::Event::reject) return;
    note(step.event, step.model.adapted().place());
  }

 private:
  void note(backtrack::Event event, std::size_t place);

  double patience_;
  double nodes_ = 0;
  double unmergedNodes_ = 0;  // about how many nodes a search without merging would have had by now
  std::vector<double> atEntry_;      // `unmergedNodes_`, for each node on the path
  std::vector<double> lastSubtree_;  // for each place, the nodes below the last node there
  bool isLeaf_ = false;
};

}  // namespace backtrack::csp::detail
