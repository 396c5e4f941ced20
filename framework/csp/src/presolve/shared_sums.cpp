#include "presolve/rows.hpp"
#include "translation/linear.hpp"

namespace backtrack::csp::detail {
namespace {

/// An equation defines its newest variable, if that has a weight of 1 or -1.
void noteDefinition(FlatModel& model, const Row& row) {
  if (row.relation != Relation::equal || row.when != always || row.sum.size() < 3 ||
      row.sum.numbers.empty() || magnitude(row.sum.numbers.back().weight) != 1 ||
      magnitude(row.sum.constant) > offsetLimit || !fitsIn64Bits(model, row.sum)) {
    return;
  }
  Linear terms = row.sum;
  const auto [x, weight] = terms.numbers.back();
  terms.numbers.pop_back();
  const View total{x, weight > 0, static_cast<Value>(-terms.constant)};
  model.common()->sums.try_emplace(CommonExpressions::termsOf(terms),
                                   CommonExpressions::signOf(terms) > 0 ? total : -total);
}

}  // namespace

void shareSums(FlatModel& model, std::deque<Row>& rows) {
  const auto& sums = model.common()->sums;
  for (Row& row : rows) {
    simplify(model, row.sum);
    noteDefinition(model, row);
  }
  if (sums.empty()) return;
  for (Row& row : rows) {
    // `x == y` and `x != y` remove inner values, which they could not do through `x - y`.
    const std::size_t fewest = row.relation == Relation::atMost ? 2 : 3;
    if (row.sum.size() < fewest || !fitsIn64Bits(model, row.sum)) continue;
    const auto known = sums.find(CommonExpressions::termsOf(row.sum));
    // Once the variable is fixed, its own definition has become a row about the sum.
    if (known == sums.end() || model.isFixed(known->second)) continue;
    Linear shared;
    shared.add(known->second, CommonExpressions::signOf(row.sum));
    shared.constant += row.sum.constant;
    row.sum = std::move(shared);
  }
}

}  // namespace backtrack::csp::detail
