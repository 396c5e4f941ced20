#pragma once

#include <functional>

#include "core/network.hpp"

namespace backtrack::csp::detail {

using Predicate = std::function<bool(std::span<const int>)>;

/// A predicate holds. Once few combinations of values are left, it tries them and keeps the values
/// that are in some that passes.
class Satisfies final : public Propagator {
 public:
  static constexpr Word mostCombinations = 1024;

  Satisfies(const std::vector<VarId>& arguments, Predicate predicate)
      : variables_(arguments), predicate_(std::move(predicate)) {
    std::ranges::sort(variables_);
    variables_.erase(std::ranges::unique(variables_).begin(), variables_.end());
    for (const VarId x : arguments) {
      places_.push_back(
          static_cast<Index>(std::ranges::lower_bound(variables_, x) - variables_.begin()));
    }
  }

  void install(Installer& installer) override {
    Store& store = installer.store();
    Word values = 0;
    for (const VarId x : variables_) {
      installer.wakeOn({x}, Change::any);
      values += std::min(store.sizeOf(x), mostCombinations);
    }
    wheels_ = store.addScratch<Wheel>(variables_.size());
    candidates_ =
        store.addScratch<Candidate>(std::min(values, mostCombinations + variables_.size()));
    arguments_ = store.addScratch<int>(places_.size());
    installer.schedule(Priority::last, 4 * values);
  }

  Outcome propagate(Store& store) const override {
    Word combinations = 1;
    for (const VarId x : variables_) {
      combinations *= store.sizeOf(x);
      if (combinations > mostCombinations) return Outcome::fixpoint;
    }
    const std::span wheels(store.scratch<Wheel>(wheels_), variables_.size());
    auto* const candidates = store.scratch<Candidate>(candidates_);
    Index end = 0;
    for (std::size_t index = 0; index < wheels.size(); ++index) {
      const Index first = end;
      store.forEachValue({variables_[index]}, [&](Value value) {
        candidates[end++] = {static_cast<int>(value), false};
      });
      wheels[index] = {first, end, first};
    }

    const std::span arguments(store.scratch<int>(arguments_), places_.size());
    const auto isSupported = [&](const Wheel& wheel) { return candidates[wheel.at].supported; };
    for (Word tried = 0; tried < combinations; ++tried, turn(wheels)) {
      if (std::ranges::all_of(wheels, isSupported)) continue;
      // The predicate may be slow. With one combination left, the answer is needed all the same.
      if (store.isOutOfTime() && combinations > 1) return Outcome::narrowed;
      std::ranges::transform(places_, arguments.begin(),
                             [&](Index place) { return candidates[wheels[place].at].value; });
      if (!predicate_(arguments)) continue;
      for (const Wheel& wheel : wheels) candidates[wheel.at].supported = true;
    }

    Index open = 0;
    for (std::size_t index = 0; index < wheels.size(); ++index) {
      for (const auto [value, supported] :
           std::span(candidates + wheels[index].first, candidates + wheels[index].end)) {
        if (!supported && !store.remove(variables_[index], value, 0)) return Outcome::failed;
      }
      open += store.isFixed({variables_[index]}) ? 0 : 1;
    }
    return open <= 1 ? Outcome::entailed : Outcome::fixpoint;
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    for (const VarId x : variables_) {
      if (x != inference.fact.var) past.addDomain({x}, facts);
    }
  }

 private:
  struct Candidate {
    int value;
    bool supported;
  };

  /// One variable's candidates, turned like a wheel of an odometer.
  struct Wheel {
    Index first;
    Index end;
    Index at;
  };

  static void turn(std::span<Wheel> wheels) {
    for (Wheel& wheel : wheels) {
      if (++wheel.at < wheel.end) return;
      wheel.at = wheel.first;
    }
  }

  std::vector<VarId> variables_;
  std::vector<Index> places_;  // of each argument in `variables_`
  Predicate predicate_;
  Index wheels_ = 0;
  Index candidates_ = 0;
  Index arguments_ = 0;
};

}  // namespace backtrack::csp::detail
