#pragma once

#include <algorithm>
#include <backtrack/csp/core/atom.hpp>
#include <vector>

namespace backtrack::csp::core {

/// A set of values as sorted runs: a variable's domain before the search.
class ValueSet {
 public:
  struct Run {
    Value first;
    Value last;

    bool operator==(const Run&) const = default;
  };

  ValueSet() = default;
  ValueSet(Value first, Value last) {
    if (first <= last) runs_.push_back({first, last});
  }

  explicit ValueSet(std::vector<Value> values) {
    std::ranges::sort(values);
    for (const Value value : values) append({value, value});
  }

  bool empty() const { return runs_.empty(); }
  Value min() const { return runs_.front().first; }
  Value max() const { return runs_.back().last; }
  const std::vector<Run>& runs() const { return runs_; }
  bool operator==(const ValueSet&) const = default;

  bool contains(Value value) const { return value <= max() && next(value) == value; }

  /// The least member from `value` on, and the greatest up to it. There must be one.
  Value next(Value value) const { return std::max(value, runReaching(value)->first); }
  Value previous(Value value) const {
    return std::min(value, (std::ranges::upper_bound(runs_, value, {}, &Run::first) - 1)->last);
  }

  Word countWithin(Value first, Value last) const {
    Word count = 0;
    for (auto run = runReaching(first); run != runs_.end() && run->first <= last; ++run) {
      count += width(std::max(run->first, first), std::min(run->last, last)) + 1;
    }
    return count;
  }

  ValueSet intersection(const ValueSet& other) const {
    ValueSet both;
    for (const auto [first, last] : other.runs_) {
      for (auto run = runReaching(first); run != runs_.end() && run->first <= last; ++run) {
        both.append({std::max(run->first, first), std::min(run->last, last)});
      }
    }
    return both;
  }

  /// The value must be a member.
  void remove(Value value) {
    auto run = runs_.begin() + (runReaching(value) - runs_.cbegin());
    const Run above{value + 1, run->last};
    run->last = value - 1;
    run = run->first > run->last ? runs_.erase(run) : run + 1;
    if (above.first <= above.last) runs_.insert(run, above);
  }

 private:
  std::vector<Run>::const_iterator runReaching(Value value) const {
    return std::ranges::lower_bound(runs_, value, {}, &Run::last);
  }

  void append(Run run) {
    if (!runs_.empty() && runs_.back().last >= run.first - 1) {
      runs_.back().last = run.last;
    } else {
      runs_.push_back(run);
    }
  }

  std::vector<Run> runs_;
};

}  // namespace backtrack::csp::core
