#pragma once

#include "core/network.hpp"

namespace backtrack::csp::detail {

/// `result == max(operands)`, on bounds. With negated views it is `min` and `abs` too.
class Maximum final : public Propagator {
 public:
  Maximum(std::vector<View> operands, View result)
      : operands_(std::move(operands)), result_(result) {}

  void install(Installer& installer) override {
    for (const View x : operands_) installer.wakeOnBounds(x);
    installer.wakeOnBounds(result_);
    installer.schedule(operands_.size() > 2 ? Priority::second : Priority::first, operands_.size());
  }

  Outcome propagate(Store& store) const override {
    Value most = -valueLimit;
    for (Index index = 0; index < operands_.size(); ++index) {
      const View x = operands_[index];
      if (!store.post(result_.atLeast(store.min(x)), tagOf(Rule::reachesOperand, index)) ||
          !store.post(x.atMost(store.max(result_)), tagOf(Rule::belowResult, index))) {
        return Outcome::failed;
      }
      most = std::max(most, store.max(x));
    }
    if (!store.post(result_.atMost(most), tagOf(Rule::belowAll, 0))) return Outcome::failed;

    const Value least = store.min(result_);
    const auto reaches = [&](View x) { return store.max(x) >= least; };
    const auto support = std::ranges::find_if(operands_, reaches);
    if (support == operands_.end() || std::any_of(support + 1, operands_.end(), reaches)) {
      return Outcome::narrowed;
    }
    const auto index = static_cast<Index>(support - operands_.begin());
    return unlessFailed(store.post(support->atLeast(least), tagOf(Rule::onlySupport, index)),
                        Outcome::narrowed);
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    const View& x = operands_[inference.tag / rules];
    switch (static_cast<Rule>(inference.tag % rules)) {
      case Rule::reachesOperand:
        facts.push_back(x.atLeast(result_.fromVar(inference.needed)));
        break;
      case Rule::belowResult: facts.push_back(result_.atMost(x.fromVar(inference.needed))); break;
      case Rule::belowAll:
        for (const View& other : operands_) {
          facts.push_back(other.atMost(result_.fromVar(inference.needed)));
        }
        break;
      case Rule::onlySupport:
        facts.push_back(result_.atLeast(past.min(result_)));
        for (const View& other : operands_) {
          if (&other != &x) facts.push_back(other.atMost(past.min(result_) - 1));
        }
    }
  }

 private:
  enum class Rule : Index { reachesOperand, belowResult, belowAll, onlySupport };
  static constexpr Index rules = 4;

  static Index tagOf(Rule rule, Index operand) {
    return rules * operand + static_cast<Index>(rule);
  }

  std::vector<View> operands_;
  View result_;
};

}  // namespace backtrack::csp::detail
