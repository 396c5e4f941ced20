#include "presolve/rows.hpp"
#include "translation/linear.hpp"

namespace backtrack::csp::detail {
namespace {

/// The term of an equation that spans at least as much as any other, if its weight is 1 or -1.
std::optional<Linear::Term<VarId>> totalOf(const FlatModel& model, const Row& row) {
  if (row.relation != Relation::equal || row.when != always || row.sum.numbers.empty() ||
      !fitsIn64Bits(model, row.sum)) {
    return std::nullopt;
  }
  const auto span = [&](const Linear::Term<VarId>& term) {
    return std::pair(magnitude(term.weight) * width(model.minOf(term.of), model.maxOf(term.of)),
                     -magnitude(term.weight));
  };
  const Linear::Term<VarId> widest = std::ranges::max(row.sum.numbers, {}, span);
  if (magnitude(widest.weight) != 1 || model.isBoolean(widest.of)) return std::nullopt;
  return widest;
}

}  // namespace

void splitTerms(const FlatModel& model, Linear& objective, const std::deque<Row>& rows) {
  constexpr int deepest = 8;
  if (objective.size() == 0) return;
  std::unordered_map<VarId, std::pair<const Row*, Wide>> definitions;
  for (const Row& row : rows) {
    if (const auto total = totalOf(model, row))
      definitions.try_emplace(total->of, &row, total->weight);
  }
  for (int depth = 0; depth < deepest; ++depth) {
    simplify(model, objective);
    if (!fitsIn64Bits(model, objective)) return;
    Linear split = objective;
    for (const auto& [x, weight] : objective.numbers) {
      if (const auto used = definitions.extract(x))
        split.add(used.mapped().first->sum, -weight * used.mapped().second);
    }
    if (split.size() == objective.size() || !fitsIn64Bits(model, split)) return;
    objective = std::move(split);
  }
}

}  // namespace backtrack::csp::detail
