#include "translation/flat_model.hpp"

#include "translation/comparisons.hpp"

namespace backtrack::csp::detail {

FlatModel::FlatModel(const std::vector<ValueSet>& declared, TranslationOptions options)
    : options_(options), declared_(declared.size()) {
  addVariable(0, 0);
  for (const ValueSet& values : declared) {
    if (values.empty()) fail();
    domains_.push_back(values.empty() ? ValueSet(0, 0) : values);
  }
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
  propagators_.push_back(std::move(propagator));
  propagatorOrigins_.push_back(origin_);
}

View FlatModel::addVariable(Value min, Value max) {
  pollLimits();
  if (min > max) fail();
  domains_.emplace_back(min, std::max(min, max));
  return {static_cast<VarId>(domains_.size() - 1)};
}

View FlatModel::viewOf(Linear sum) { return detail::viewOf(*this, std::move(sum)); }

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

void FlatModel::addClause(std::vector<Atom> atoms) {
  pollLimits();
  if (std::ranges::any_of(atoms, [&](const Atom& atom) { return holds(atom); })) return;
  std::erase_if(atoms, [&](const Atom& atom) { return holds(!atom); });
  if (atoms.size() <= 1) return impose(atoms.empty() ? never : atoms[0]);
  clauseAtoms_.insert(clauseAtoms_.end(), atoms.begin(), atoms.end());
  clauses_.push_back({clauseAtoms_.size(), origin_});
}

}  // namespace backtrack::csp::detail
