#include <numeric>
#include <set>

#include "presolve/different_groups.hpp"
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

using Sets = std::vector<Word>;  // bit i stands for the i-th value

/// Adds each way to make a total of so many values from the `first` on. It gives false if there are
/// too many to state.
bool addSets(std::span<const Value> values, std::size_t first, std::size_t count, Wide total,
             Word taken, Sets& sets) {
  constexpr std::size_t mostSets = 128;
  if (count == 0 && total == 0) sets.push_back(taken);
  for (std::size_t next = first; count > 0 && next + count <= values.size(); ++next) {
    const auto least = values.subspan(next, count);
    const auto most = values.last(count - 1);
    if (std::reduce(least.begin(), least.end(), Wide{0}) > total) break;
    if (std::reduce(most.begin(), most.end(), Wide{values[next]}) < total) continue;
    if (!addSets(values, next + 1, count - 1, total - values[next],
                 taken | bitAt(std::ssize(values.first(next))), sets))
      return false;
  }
  return sets.size() <= mostSets;
}

/// Makes the atom hold just where one of the cells has the value. Then no common neighbour has it.
void addUse(FlatModel& model, std::span<const VarId> cells, Value value, const Atom& isUsed,
            const DifferentGroups& groups) {
  Facts somewhere{!isUsed};
  for (const VarId x : cells) {
    model.addClause({View{x}.differs(value), isUsed});
    somewhere.push_back(View{x}.equals(value));
  }
  model.addClause(std::move(somewhere));
  std::set<VarId> neighbours;
  for (const Index group : groups.of(cells.front())) {
    for (const VarId y : groups.all()[group]) {
      if (groups.differsFromAll(y, cells)) neighbours.insert(y);
    }
  }
  for (const VarId y : neighbours) model.addClause({!isUsed, View{y}.differs(value)});
}

/// One of the atoms in the two lists holds. This gives an atom for its being in the second.
Atom atomForSecond(FlatModel& model, std::array<Facts, 2> lists) {
  const Atom isSecond = lists[1].empty() ? never : lists[0].empty() ? always : model.addBoolean();
  for (const std::size_t side : {0, 1}) {
    const Atom isHere = side == 1 ? isSecond : !isSecond;
    for (const Atom& atom : lists[side]) model.addClause({!atom, isHere});
    lists[side].push_back(!isHere);
    model.addClause(std::move(lists[side]));
  }
  return isSecond;
}

/// The cells take one of the sets of values that make the total. Each set and each value gets an
/// atom, which the solver can learn about.
void chooseASet(FlatModel& model, std::span<const VarId> cells, Wide total,
                const DifferentGroups& groups) {
  constexpr Word mostValues = 25;
  std::set<Value> possible;
  for (const VarId x : cells) {
    if (model.sizeOf(x) > mostValues) return;
    model.forEachValue({x}, [&](Value value) { possible.insert(value); });
  }
  const std::vector<Value> values(possible.begin(), possible.end());
  Sets sets;
  if (values.size() > mostValues || values.size() == cells.size() ||
      !addSets(values, 0, cells.size(), total, 0, sets)) {
    return;
  }

  Facts isChosen;
  while (isChosen.size() < sets.size())
    isChosen.push_back(sets.size() > 1 ? model.addBoolean() : always);
  model.addClause(isChosen);
  for (Value place = 0; place < std::ssize(values); ++place) {
    std::array<Facts, 2> chosenBy;  // the sets without the value, and those with it
    for (std::size_t set = 0; set < sets.size(); ++set)
      chosenBy[(sets[set] >> place) & 1].push_back(isChosen[set]);
    addUse(model, cells, values[place], atomForSecond(model, std::move(chosenBy)), groups);
  }
}

}  // namespace

void pruneSumOfDifferentValues(FlatModel& model, const Row& row, const DifferentGroups& groups) {
  constexpr std::size_t longest = 64;
  const Linear& sum = row.sum;
  if (row.when != always || row.relation == Relation::notEqual || sum.size() < 2 ||
      sum.size() > longest || !hasUnitWeights(sum)) {
    return;
  }
  std::vector<VarId> cells;
  std::vector<View> views;
  for (const auto& term : sum.numbers) {
    if (term.weight != sum.numbers[0].weight || !groups.differsFromAll(term.of, cells)) return;
    cells.push_back(term.of);
    views.push_back(risingView(term));
  }
  tighten(model, views, -sum.constant);
  if (row.relation == Relation::atMost) return;
  for (View& x : views) x = -x;
  tighten(model, views, sum.constant);
  chooseASet(model, cells, -sum.constant * sum.numbers[0].weight, groups);
}

}  // namespace backtrack::csp::detail
