#include "constraints/product.hpp"

#include <array>
#include <cmath>

#include "constraints/maximum.hpp"

namespace backtrack::csp::core {
namespace {

/// `x * y == z`, on bounds. Division and remainder are stated with it.
class ProductPropagator final : public Propagator {
 public:
  ProductPropagator(View x, View y, View z) : factors_{x, y}, z_(z) {}

  Schedule install(Installer& installer) override {
    for (const View operand : {factors_[0], factors_[1], z_}) installer.wakeOnBounds(operand);
    const Store& store = installer.store();
    nonnegative_ = store.min(factors_[0]) >= 0 && store.min(factors_[1]) >= 0;
    return {Priority::first, 8};
  }

  Outcome propagate(Store& store) const override {
    const auto [least, most] =
        extremes(store, factors_[0], factors_[1], [](Wide a, Wide b) { return a * b; });
    return unlessFailed(confine(store, z_, least, most, ontoProduct) && narrowFactor(store, 0) &&
                            narrowFactor(store, 1),
                        Outcome::narrowed);
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    if (inference.fact.relation == Relation::notEqual) return facts.push_back(z_.differs(0));
    const bool ofProduct = inference.tag == ontoProduct;
    const View target = ofProduct ? z_ : factors_[inference.tag];
    const View first = ofProduct ? factors_[0] : z_;
    const View second = factors_[ofProduct ? 1 : 1 - inference.tag];
    if (!nonnegative_) {
      past.addBounds(first, facts);
      return past.addBounds(second, facts);
    }
    const auto addBound = [&](View x, bool lower) {
      facts.push_back(lower ? x.atLeast(past.min(x)) : x.atMost(past.max(x)));
    };
    const bool rose = (inference.fact.relation == Relation::atLeast) != target.negated;
    addBound(first, rose);
    if (!isSquare() || ofProduct) addBound(second, rose == ofProduct);
  }

  std::optional<LinearRule> linearRule(const Store& store, Index /*tag*/) const override {
    const bool firstIsFixed = store.isFixed(factors_[0]);
    const View fixed = factors_[firstIsFixed ? 0 : 1];
    if (!store.isFixed(fixed) || store.min(fixed) == 0) return std::nullopt;
    LinearRule rule{Linear(-z_), true, {fixed.equals(store.min(fixed))}};
    rule.sum.add(factors_[firstIsFixed ? 1 : 0], store.min(fixed));
    return rule;
  }

 private:
  static constexpr Index ontoProduct = 2;

  bool isSquare() const { return nonnegative_ && factors_[0] == factors_[1]; }

  template <std::invocable<Wide, Wide> Operation>
  static std::pair<Wide, Wide> extremes(const Store& store, View a, View b, Operation operation) {
    return std::minmax(
        {operation(store.min(a), store.min(b)), operation(store.min(a), store.max(b)),
         operation(store.max(a), store.min(b)), operation(store.max(a), store.max(b))});
  }

  static bool confine(Store& store, View x, Wide least, Wide most, Index tag) {
    return store.post(x.atLeast(clamped(least)), tag) && store.post(x.atMost(clamped(most)), tag);
  }

  static Value squareRoot(Value value) {
    auto root = static_cast<Value>(std::sqrt(static_cast<double>(value))) + 1;
    while (Wide{root} * root > value) --root;
    return root;
  }

  bool narrowFactor(Store& store, Index which) const {
    const View x = factors_[which];
    const View divisor = factors_[1 - which];
    if (isSquare()) {
      const Value least = store.min(z_) == 0 ? 0 : squareRoot(store.min(z_) - 1) + 1;
      return confine(store, x, least, squareRoot(store.max(z_)), which);
    }
    const auto spansZero = [&](View y) { return store.min(y) <= 0 && store.max(y) >= 0; };
    if (!spansZero(z_) && !store.post(x.differs(0), which)) return false;
    if (spansZero(divisor)) return true;
    const auto roundedUp = [](Wide a, Wide b) {
      return ceilDivide(static_cast<Value>(a), static_cast<Value>(b));
    };
    const auto roundedDown = [&](Wide a, Wide b) { return -roundedUp(-a, b); };
    return confine(store, x, extremes(store, z_, divisor, roundedUp).first,
                   extremes(store, z_, divisor, roundedDown).second, which);
  }

  std::array<View, 2> factors_;
  View z_;
  bool nonnegative_ = false;  // then each bound rests on just two others
};

class Product final : public Function {
 public:
  std::string_view name() const override { return "*"; }

  std::optional<Wide> valueOf(std::span<const Value> factors) const override {
    return Wide{factors[0]} * factors[1];
  }

  Bounds boundsOf(std::span<const Bounds> factors) const override {
    const Bounds& a = factors[0];
    const Bounds& b = factors[1];
    const auto [least, most] =
        std::minmax({a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max});
    return {least, most};
  }

  View post(Builder& builder, std::vector<View> factors, Call& call) const override {
    const View result = call.result();
    if (factors[0] == factors[1]) factors[0] = factors[1] = absOf(builder, factors[0]);
    postProduct(builder, factors[0], factors[1], result);
    return result;
  }
};

}  // namespace

Expr productOf(const Expr& left, const Expr& right) {
  static const Product function;
  return expressionOf(function, {left, right});
}

void postProduct(Builder& builder, View x, View y, View result) {
  builder.add<ProductPropagator>(x, y, result);
}

}  // namespace backtrack::csp::core
