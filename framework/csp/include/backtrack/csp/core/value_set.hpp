#pragma once

#include <algorithm>
#include <backtrack/csp/core/atom.hpp>
#include <memory>
#include <span>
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
  ValueSet(Value first, Value last) : hull_(first <= last ? Run{first, last} : Run{0, -1}) {}

  explicit ValueSet(std::vector<Value> values) {
    std::ranges::sort(values);
    for (const Value value : values) append({value, value});
  }

  ValueSet(ValueSet&&) noexcept = default;
  ValueSet(const ValueSet& other)
      : hull_(other.hull_),
        runs_(other.runs_ ? std::make_unique<std::vector<Run>>(*other.runs_) : nullptr) {}
  ValueSet& operator=(ValueSet other) noexcept {
    hull_ = other.hull_;
    runs_ = std::move(other.runs_);
    return *this;
  }

  bool empty() const { return hull_.first > hull_.last; }
  Value min() const { return hull_.first; }
  Value max() const { return hull_.last; }
  std::span<const Run> runs() const {
    return runs_ ? std::span<const Run>(*runs_) : std::span(&hull_, empty() ? 0 : 1);
  }
  /// From the first that reaches this value.
  std::span<const Run> runsFrom(Value value) const {
    const std::span<const Run> all = runs();
    return {std::ranges::lower_bound(all, value, {}, &Run::last), all.end()};
  }
  bool operator==(const ValueSet& other) const { return std::ranges::equal(runs(), other.runs()); }

  bool contains(Value value) const {
    return min() <= value && value <= max() && next(value) == value;
  }

  /// The least member from `value` on, and the greatest up to it. There must be one.
  Value next(Value value) const { return std::max(value, runsFrom(value).front().first); }
  Value previous(Value value) const {
    return std::min(value, (std::ranges::upper_bound(runs(), value, {}, &Run::first) - 1)->last);
  }

  Word countWithin(Value first, Value last) const {
    Word count = 0;
    for (const Run& run : runsFrom(first)) {
      if (run.first > last) break;
      count += width(std::max(run.first, first), std::min(run.last, last)) + 1;
    }
    return count;
  }

  ValueSet intersection(const ValueSet& other) const {
    ValueSet both;
    for (const auto [first, last] : other.runs()) {
      for (const Run& run : runsFrom(first)) {
        if (run.first > last) break;
        both.append({std::max(run.first, first), std::min(run.last, last)});
      }
    }
    return both;
  }

  /// The value must be a member.
  void remove(Value value) {
    std::vector<Run>& all = listed();
    auto run = std::ranges::lower_bound(all, value, {}, &Run::last);
    const Run above{value + 1, run->last};
    run->last = value - 1;
    run = run->first > run->last ? all.erase(run) : run + 1;
    if (above.first <= above.last) all.insert(run, above);
    hull_ = all.empty() ? Run{0, -1} : Run{all.front().first, all.back().last};
    if (all.size() <= 1) runs_.reset();
  }

  /// The run starts and ends no lower than the last one.
  void append(Run run) {
    if (!empty() && max() < run.first - 1) {
      listed().push_back(run);
    } else if (runs_) {
      runs_->back().last = run.last;
    }
    hull_ = {empty() ? run.first : min(), run.last};
  }

 private:
  std::vector<Run>& listed() {
    if (!runs_) runs_ = std::make_unique<std::vector<Run>>(1, hull_);
    return *runs_;
  }

  Run hull_{0, -1};
  std::unique_ptr<std::vector<Run>> runs_;  // null unless there are several
};

}  // namespace backtrack::csp::core
