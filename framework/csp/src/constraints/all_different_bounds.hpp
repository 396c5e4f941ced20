#pragma once

#include <backtrack/csp/core.hpp>
#include <functional>
#include <numeric>

#include "constraints/hall_intervals.hpp"

namespace backtrack::csp::core {

/// Moves bounds out of Hall intervals: those that hold as many operands as they have values.
/// Negated, the pass that raises the lower bounds lowers the upper ones.
class AllDifferentBounds final : public Propagator {
 public:
  explicit AllDifferentBounds(std::vector<View> operands) : operands_(std::move(operands)) {}

  Schedule install(Installer& installer) override {
    Store& store = installer.store();
    for (const View x : operands_) installer.wakeOnBounds(x);
    for (Index& order : orders_) {
      order = store.addScratch<Span>(operands_.size());
      for (Index index = 0; index < operands_.size(); ++index) {
        store.scratch<Span>(order)[index].operand = index;
      }
    }
    runs_ = store.addScratch<Run>(2 * operands_.size());
    return {Priority::last, 8 * operands_.size()};
  }

  Outcome propagate(Store& store) const override {
    return unlessFailed(raiseBounds(store, false) && raiseBounds(store, true), Outcome::narrowed);
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    const bool negate = inference.fact.relation == Relation::atMost;
    const View target = operand(inference.tag, negate);
    const Value last = target.fromVar(inference.fact.value) - 1;
    std::vector<std::pair<Value, Index>> inside;
    for (Index index = 0; index < operands_.size(); ++index) {
      const View x = operand(index, negate);
      if (index != inference.tag && past.max(x) <= last) inside.emplace_back(past.min(x), index);
    }
    // The shortest Hall interval that ends at `last` and holds the target's bound.
    std::ranges::sort(inside, std::greater{});
    Value first = last;
    while (first > past.min(target) || inside[last - first].first < first) --first;
    facts.push_back(target.atLeast(first));
    for (Value index = 0; index <= last - first; ++index) {
      const View x = operand(inside[index].second, negate);
      facts.insert(facts.end(), {x.atLeast(first), x.atMost(last)});
    }
  }

  /// The values that are taken among the bounds of the open operands.
  HasResidue addResidue(Store& store, Residue& residue) const override {
    Value least = valueLimit;
    Value most = -valueLimit;
    std::vector<Value> taken;
    for (const View x : operands_) {
      if (store.isFixed(x)) {
        taken.push_back(store.min(x));
      } else {
        least = std::min(least, store.min(x));
        most = std::max(most, store.max(x));
      }
    }
    std::ranges::sort(taken);
    for (const Value value : taken) {
      if (least < value && value < most) residue.add(value);
    }
    return HasResidue::yes;
  }

 private:
  struct Span {
    Value min;
    Value max;
    Index operand;
  };

  using Run = HallsInRuns::Run;

  View operand(Index index, bool negate) const {
    return negate ? -operands_[index] : operands_[index];
  }

  /// The order of the last run is nearly right, so insertion is quick, where there are few.
  std::span<Span> sortedSpans(Store& store, bool negate) const {
    const std::span spans(store.scratch<Span>(orders_[negate ? 1 : 0]), operands_.size());
    const bool few = spans.size() <= 256;
    for (std::size_t index = 0; index < spans.size(); ++index) {
      const View x = operand(spans[index].operand, negate);
      const Span span{store.min(x), store.max(x), spans[index].operand};
      std::size_t place = index;
      for (; few && place > 0 && spans[place - 1].max > span.max; --place)
        spans[place] = spans[place - 1];
      spans[place] = span;
    }
    if (!few) {
      std::ranges::sort(spans, {},
                        [](const Span& span) { return std::pair(span.max, span.operand); });
    }
    return spans;
  }

  bool raiseBounds(Store& store, bool negate) const {
    const std::span<Span> spans = sortedSpans(store, negate);
    Value least = spans.back().max;
    for (const Span& span : spans) least = std::min(least, span.min);
    if (width(least, spans.back().max) < HallsInAWord::mostValues) {
      return sweep(store, negate, spans, HallsInAWord(least));
    }
    return sweep(store, negate, spans, HallsInRuns(store.scratch<Run>(runs_), spans.size()));
  }

  template <HallFinder Halls>
  bool sweep(Store& store, bool negate, std::span<Span> spans, Halls halls) const {
    for (const auto& [min, max, index] : spans) {
      const Value free = halls.firstOutside(min);
      if (free != min && !store.post(operand(index, negate).atLeast(free), index)) return false;
      halls.add(min, max);
    }
    return true;
  }

  std::vector<View> operands_;
  std::array<Index, 2> orders_{};
  Index runs_ = 0;
};

}  // namespace backtrack::csp::core
