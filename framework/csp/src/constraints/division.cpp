#include "constraints/maximum.hpp"
#include "constraints/product.hpp"
#include "constraints/table.hpp"

namespace backtrack::csp::core {
namespace {

/// A quotient or a remainder. Both truncate, as in C++.
class Division final : public Function {
 public:
  explicit Division(bool givesRemainder) : givesRemainder_(givesRemainder) {}

  std::string_view name() const override { return givesRemainder_ ? "%" : "/"; }

  std::optional<Wide> valueOf(std::span<const Value> operands) const override {
    if (operands[1] == 0) return std::nullopt;
    return givesRemainder_ ? operands[0] % operands[1] : operands[0] / operands[1];
  }

  Bounds boundsOf(std::span<const Bounds> operands) const override {
    const Bounds& a = operands[0];
    const Bounds& b = operands[1];
    if (givesRemainder_) {
      const Wide most = std::clamp<Wide>(b.largestMagnitude() - 1, 0, a.largestMagnitude());
      return {a.min >= 0 ? 0 : -most, a.max <= 0 ? 0 : most};
    }
    const Wide most = a.largestMagnitude() / std::max<Wide>({b.min, -b.max, 1});
    return {a.min >= 0 && b.min >= 0 ? 0 : -most, most};
  }

  bool mayBeUndefined(std::span<const Bounds> operands) const override {
    return operands[1].min <= 0 && operands[1].max >= 0;
  }

  View post(Builder& builder, std::vector<View> operands, Call& call) const override {
    constexpr Word mostRows = 1024;
    const View result = call.result();
    const View dividend = operands[0];
    const View divisor = safeDivisor(builder, operands[1], call);
    if (builder.sizeOf(dividend.var) <= mostRows / builder.sizeOf(divisor.var)) {
      postAsTable(builder, dividend, divisor, result);
    } else {
      postAsProduct(builder, dividend, divisor, result);
    }
    return result;
  }

 private:
  /// It is 1 where the divisor is 0.
  static View safeDivisor(Builder& builder, View divisor, Call& call) {
    call.definedIf(divisor.differs(0));
    Linear safe(divisor);
    safe.add(Linear(divisor.equals(0)), 1);
    const View view = builder.viewOf(safe);
    builder.impose(view.differs(0));
    return view;
  }

  /// As a table, `x % 3 == 1` removes values inside the bounds too.
  void postAsTable(Builder& builder, View dividend, View divisor, View result) const {
    std::vector<Value> rows;
    builder.forEachValue({dividend.var}, [&](Value top) {
      builder.forEachValue({divisor.var}, [&](Value bottom) {
        const Value a = dividend.fromVar(top);
        const Value b = divisor.fromVar(bottom);
        if (b != 0) rows.insert(rows.end(), {a, b, givesRemainder_ ? a % b : a / b});
      });
    });
    postTable(builder, {dividend, divisor, result}, rows);
  }

  /// dividend = quotient * divisor + remainder, and the last two terms have the dividend's sign.
  void postAsProduct(Builder& builder, View dividend, View divisor, View result) const {
    const Value least = std::min<Value>(builder.min(dividend), 0);
    const Value most = std::max<Value>(builder.max(dividend), 0);
    const Value largest = std::max(-least, most);
    const View multiple = builder.addVariable(least, most);
    const View quotient = givesRemainder_ ? builder.addVariable(-largest, largest) : result;
    const View remainder = givesRemainder_ ? result : builder.addVariable(least, most);
    if (least == 0 && builder.min(divisor) > 0) builder.impose(quotient.atLeast(0));
    builder.addClause({dividend.atMost(-1), remainder.atLeast(0)});
    builder.addClause({dividend.atLeast(1), remainder.atMost(0)});

    const View divisorSize = absOf(builder, divisor);
    for (const View signedRemainder : {remainder, -remainder}) {
      Linear gap = difference(signedRemainder, divisorSize);
      gap.constant += 1;
      builder.addLinear(gap, Relation::atMost, always);
    }
    postProduct(builder, quotient, divisor, multiple);
    Linear balance = difference(multiple, dividend);
    balance.add(remainder, 1);
    builder.addLinear(balance, Relation::equal, always);
  }

  bool givesRemainder_;
};

}  // namespace
}  // namespace backtrack::csp::core

namespace backtrack::csp {

Expr operator/(const Expr& left, const Expr& right) {
  static const core::Division function(false);
  return core::expressionOf(function, {left, right});
}

Expr operator%(const Expr& left, const Expr& right) {
  static const core::Division function(true);
  return core::expressionOf(function, {left, right});
}

}  // namespace backtrack::csp
