#include "translation/flat_model.hpp"

#include "presolve/different_groups.hpp"
#include "presolve/rows.hpp"
#include "translation/comparisons.hpp"

namespace backtrack::csp::detail {

FlatModel::FlatModel(TranslationOptions options) : options_(options), domains_{ValueSet(0, 0)} {}

FlatModel::FlatModel(const TrailedStore& store) : installed_(store.variables()) {
  for (VarId x = 0; x < store.variables(); ++x)
    domains_.push_back(store.initial(x).intersection({store.minOf(x), store.maxOf(x)}));
}

View FlatModel::declare(const ValueSet& values) {
  if (values.empty()) fail();
  domains_.push_back(values.empty() ? ValueSet(0, 0) : values);
  return {static_cast<VarId>(++declared_)};
}

void FlatModel::undeclare() {
  domains_.pop_back();
  --declared_;
}

std::size_t FlatModel::size() const {
  return domains_.size() + propagators_.list.size() + clauses_.size() + restrictions_.size() +
         sharings_.size();
}

void FlatModel::checkLimits() {
  const Status status = checker_ != nullptr ? checker_->check() : Status::unfinished;
  if (status != Status::unfinished) throw Interruption{status};
}

void FlatModel::pollLimits() {
  const Status status = checker_ != nullptr ? checker_->poll() : Status::unfinished;
  if (status != Status::unfinished) throw Interruption{status};
}

void FlatModel::addPropagator(std::unique_ptr<Propagator> propagator) {
  pollLimits();
  propagators_.list.push_back(std::move(propagator));
  propagators_.origins.push_back(origin_);
}

View FlatModel::addVariable(Value min, Value max) {
  pollLimits();
  if (min > max) fail();
  if (glossary() != nullptr) glossary()->entries[static_cast<VarId>(domains_.size())] = {origin_};
  domains_.emplace_back(min, std::max(min, max));
  return {static_cast<VarId>(domains_.size() - 1)};
}

View FlatModel::viewOf(Linear sum) { return detail::viewOf(*this, std::move(sum)); }

std::optional<View> FlatModel::asView(Linear sum) const {
  return detail::asView(*this, std::move(sum));
}

void FlatModel::addLinear(Linear sum, Relation relation, const Atom& when) {
  requireLinear(*this, std::move(sum), relation, when);
}

void FlatModel::noteNarrowing(VarId x, std::optional<Atom> fact) {
  if (x < installed_) narrowed_.push_back(x);
  if (x <= declared_ && !options_.forLearning) restrictions_.push_back({x, origin_, fact});
}

void FlatModel::narrow(VarId x, const ValueSet& values, std::optional<Atom> fact) {
  ValueSet left = domains_[x].intersection(values);
  if (left.empty()) return fail();
  if (left != domains_[x]) noteNarrowing(x, fact);
  domains_[x] = std::move(left);
}

void FlatModel::impose(const Atom& atom) {
  if (holds(atom)) return;
  if (holds(!atom)) return fail();
  if (atom.relation == Relation::notEqual) {
    noteNarrowing(atom.var, atom);
    return domains_[atom.var].remove(atom.value);
  }
  narrow(atom.var,
         {atom.relation == Relation::atMost ? minOf(atom.var) : atom.value,
          atom.relation == Relation::atLeast ? maxOf(atom.var) : atom.value},
         atom);
}

void FlatModel::restrict(View x, std::vector<Value> values) {
  for (Value& value : values) value = x.toVar(value);
  narrow(x.var, ValueSet(std::move(values)), std::nullopt);
}

void FlatModel::restrict(View x, const ValueSet& values) {
  ValueSet ofVar;
  const auto runs = values.runs();
  for (std::size_t index = 0; index < runs.size(); ++index) {
    const auto [first, last] = runs[x.negated ? runs.size() - 1 - index : index];
    ofVar.append({x.toVar(x.negated ? last : first), x.toVar(x.negated ? first : last)});
  }
  narrow(x.var, ofVar, std::nullopt);
}

void FlatModel::addAtMostOne(std::vector<Atom> atoms) { atMostOnes_.push_back(std::move(atoms)); }

void FlatModel::noteDifferent(std::span<const View> operands) {
  std::vector<VarId>& group = differents_.emplace_back();
  for (const View x : operands) {
    if (x.offset == 0) group.push_back(x.var);
  }
  if (group.size() < 2) differents_.pop_back();
}

void FlatModel::noteStart(View start, bool isOrdered) {
  if (start.var == zero) return;
  starts_.push_back(start.var);
  if (!isOrdered) unorderedStarts_.push_back(start.var);
}

bool FlatModel::postpone(Linear& sum, Relation relation, const Atom& when) {
  if (!options_.forLearning || isLowering_) return false;
  pollLimits();
  sum.numbers.shrink_to_fit();
  rows_.push_back({std::move(sum), when, relation, origin_});
  return true;
}

void FlatModel::afterAllRules(std::function<void(Builder&, const RowsOf&)> add) {
  if (options_.forLearning) waiting_.emplace_back(std::move(add), origin_);
}

void FlatModel::addWhatWaited() {
  if (waiting_.empty()) return;
  Groups<const Row*> rowsByVariable;
  for (const Row& row : rows_) {
    for (const auto& term : row.sum.numbers) rowsByVariable.add(term.of, &row);
    for (const auto& term : row.sum.conditions) rowsByVariable.add(term.of.var, &row);
  }
  rowsByVariable.seal(variables());
  const RowsOf rowsOf = [&](VarId x) {
    return std::vector(rowsByVariable[x].begin(), rowsByVariable[x].end());
  };
  for (const auto& [add, origin] : std::exchange(waiting_, {})) {
    origin_ = origin;
    add(*this, rowsOf);
  }
  origin_ = noOrigin;
}

void FlatModel::presolve() {
  if (!options_.forLearning) return;
  addWhatWaited();
  splitTerms(*this, objective_, rows_);
  shareSums(*this, rows_);
  if (!differents_.empty() && !rows_.empty()) {
    const DifferentGroups groups(differents_, variables());
    for (Linear& sum : sumsLeftByHouses(*this, rows_, groups))
      requireLinear(*this, std::move(sum), Relation::equal);
    for (const Row& row : rows_) pruneSumOfDifferentValues(*this, row, groups);
  }
  for (isLowering_ = true; !rows_.empty(); rows_.pop_front()) {
    auto& [sum, when, relation, origin] = rows_.front();
    origin_ = origin;
    requireLinear(*this, std::move(sum), relation, when);
  }
  isLowering_ = false;
  origin_ = noOrigin;
}

void FlatModel::addClause(std::vector<Atom> atoms) {
  pollLimits();
  if (std::ranges::any_of(atoms, [&](const Atom& atom) { return holds(atom); })) return;
  std::erase_if(atoms, [&](const Atom& atom) { return holds(!atom); });
  if (atoms.size() <= 1) return impose(atoms.empty() ? never : atoms[0]);
  clauseAtoms_.insert(clauseAtoms_.end(), atoms.begin(), atoms.end());
  clauses_.push_back({clauseAtoms_.size(), origin_});
}

}  // namespace backtrack::csp::detail
