#include <backtrack/csp/core/groups.hpp>

#include "presolve/rows.hpp"
#include "translation/linear.hpp"

namespace backtrack::csp::detail {
namespace {

/// The terms differ, and add up to at most `bound`.
void tighten(FlatModel& model, std::vector<View> terms, Wide bound) {
  std::ranges::sort(terms, {}, [&](View x) { return model.min(x); });
  for (const View& spared : terms) {
    Wide room = bound;
    Value taken = -valueLimit;
    for (const View& x : terms) {
      if (&x == &spared) continue;
      taken = std::max(taken + 1, model.min(x));
      room -= taken;
    }
    model.impose(spared.atMost(clamped(room)));
  }
}

}  // namespace

void tightenSumsOfDifferentValues(FlatModel& model, const std::deque<Row>& rows,
                                  const std::vector<std::vector<VarId>>& groups) {
  constexpr std::size_t longest = 64;
  if (groups.empty()) return;
  Groups<Index> groupsOf;
  for (Index group = 0; group < groups.size(); ++group) {
    for (const VarId x : groups[group]) groupsOf.add(x, group);
  }
  groupsOf.seal(model.variables());

  for (const auto& [sum, when, relation, origin] : rows) {
    if (when != always || relation == Relation::notEqual || sum.size() < 2 ||
        sum.size() > longest || !hasUnitWeights(sum)) {
      continue;
    }
    const auto& terms = sum.numbers;
    const auto holdsAll = [&](Index group) {
      return std::ranges::all_of(terms, [&](const Linear::Term<VarId>& term) {
        return term.weight == terms[0].weight &&
               std::ranges::binary_search(groupsOf[term.of], group);
      });
    };
    if (std::ranges::none_of(groupsOf[terms[0].of], holdsAll)) continue;
    std::vector<View> views;
    for (const auto& term : terms) views.push_back(risingView(term));
    tighten(model, views, -sum.constant);
    if (relation == Relation::atMost) continue;
    for (View& x : views) x = -x;
    tighten(model, views, sum.constant);
  }
}

}  // namespace backtrack::csp::detail
