#include "translation/functions.hpp"

#include <map>

#include "propagators/element.hpp"
#include "propagators/maximum.hpp"
#include "propagators/product.hpp"
#include "propagators/table.hpp"

namespace backtrack::csp::detail {
namespace {

View maximumOf(Builder& builder, std::vector<View> operands) {
  Value least = -valueLimit;
  Value most = -valueLimit;
  for (const View x : operands) {
    least = std::max(least, builder.min(x));
    most = std::max(most, builder.max(x));
  }
  const View result = builder.addVariable(least, most);
  postMaximum(builder, std::move(operands), result);
  return result;
}

View absOf(Builder& builder, View x) {
  if (builder.min(x) >= 0 || builder.max(x) <= 0) return builder.min(x) >= 0 ? x : -x;
  const View result = maximumOf(builder, {x, -x});
  builder.impose(result.atLeast(0));
  return result;
}

/// As a table, `x % 3 == 1` removes values inside the bounds too.
void tabulateDivision(Builder& builder, View dividend, View divisor, bool givesRemainder,
                      View result) {
  std::vector<Value> rows;
  builder.forEachValue({dividend.var}, [&](Value top) {
    builder.forEachValue({divisor.var}, [&](Value bottom) {
      const Value a = dividend.fromVar(top);
      const Value b = divisor.fromVar(bottom);
      if (b != 0) rows.insert(rows.end(), {a, b, givesRemainder ? a % b : a / b});
    });
  });
  postTable(builder, {dividend, divisor, result}, rows);
}

}  // namespace

void postMaximum(Builder& builder, std::vector<View> operands, View result) {
  // In a tree, a change to one operand costs far less than a pass over all of them.
  constexpr std::ptrdiff_t fanOut = 64;
  while (std::ssize(operands) > fanOut) {
    std::vector<View> parts;
    for (auto at = operands.begin(); at != operands.end();) {
      const auto first = std::exchange(at, at + std::min(fanOut, operands.end() - at));
      parts.push_back(maximumOf(builder, {first, at}));
    }
    operands = std::move(parts);
  }
  builder.add<Maximum>(std::move(operands), result);
}

void postAbs(Builder& builder, View x, View result) {
  builder.impose(result.atLeast(0));
  postMaximum(builder, {x, -x}, result);
}

void postProduct(Builder& builder, View x, View y, View result) {
  if (x == y) x = y = absOf(builder, x);
  builder.add<Product>(x, y, result);
}

void postDivision(Builder& builder, View dividend, View divisor, bool givesRemainder, View result) {
  constexpr Word mostRows = 1024;
  if (builder.sizeOf(dividend.var) <= mostRows / builder.sizeOf(divisor.var)) {
    return tabulateDivision(builder, dividend, divisor, givesRemainder, result);
  }
  // dividend = quotient * divisor + remainder, and the last two terms have the dividend's sign.
  const Value least = std::min<Value>(builder.min(dividend), 0);
  const Value most = std::max<Value>(builder.max(dividend), 0);
  const Value largest = std::max(-least, most);
  const View multiple = builder.addVariable(least, most);
  const View quotient = givesRemainder ? builder.addVariable(-largest, largest) : result;
  const View remainder = givesRemainder ? result : builder.addVariable(least, most);
  if (least == 0 && builder.min(divisor) > 0) builder.impose(quotient.atLeast(0));
  builder.addClause({dividend.atMost(-1), remainder.atLeast(0)});
  builder.addClause({dividend.atLeast(1), remainder.atMost(0)});

  const View divisorSize = absOf(builder, divisor);
  for (const View signedRemainder : {remainder, -remainder}) {
    Linear gap = difference(signedRemainder, divisorSize);
    gap.constant += 1;
    requireLinear(builder, gap, Relation::atMost);
  }
  builder.add<Product>(quotient, divisor, multiple);
  Linear balance = difference(multiple, dividend);
  balance.add(remainder, 1);
  requireLinear(builder, balance, Relation::equal);
}

void postElement(Builder& builder, std::vector<View> entries, View index, View result) {
  if (std::ranges::all_of(entries, [&](View x) { return builder.isFixed(x); })) {
    std::vector<Value> values;
    for (const View x : entries) values.push_back(builder.min(x));
    builder.restrict(result, std::move(values));
  }
  builder.add<Element>(std::move(entries), index, result);
}

void postTable(Builder& builder, const std::vector<View>& views, const std::vector<Value>& rows) {
  // One column for each variable; a row that gives a variable two values is dropped.
  std::vector<View> variables;
  std::vector<std::size_t> columnOf;
  std::map<VarId, std::size_t> columns;
  for (const View x : views) {
    const auto [place, isNew] = columns.try_emplace(x.var, variables.size());
    if (isNew) variables.push_back({x.var});
    columnOf.push_back(place->second);
  }
  std::vector<Value> kept;
  std::vector<Value> row(variables.size());
  for (auto given = rows.begin(); given != rows.end(); given += std::ssize(views)) {
    bool fits = true;
    for (Index index = 0; index < views.size(); ++index)
      row[columnOf[index]] = views[index].toVar(given[index]);
    for (Index index = 0; index < views.size() && fits; ++index) {
      fits = row[columnOf[index]] == views[index].toVar(given[index]) &&
             builder.contains(views[index], given[index]);
    }
    if (fits) kept.insert(kept.end(), row.begin(), row.end());
  }

  for (std::size_t column = 0; column < variables.size(); ++column) {
    std::vector<Value> values;
    for (std::size_t at = column; at < kept.size(); at += variables.size())
      values.push_back(kept[at]);
    builder.restrict(variables[column], std::move(values));
  }
  if (variables.size() > 1) builder.add<Table>(variables, std::move(kept));
}

View clampedView(Builder& builder, View x, Value least, Value most) {
  const View raised = maximumOf(builder, {x, View{zero, false, least}});
  const View result = builder.addVariable(least, most);
  postMaximum(builder, {-raised, View{zero, false, -most}}, -result);
  return result;
}

}  // namespace backtrack::csp::detail
