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

View FlatModel::addVariable(Value min, Value max) {
  if (min > max) fail();
  domains_.emplace_back(min, std::max(min, max));
  return {static_cast<VarId>(domains_.size() - 1)};
}

View FlatModel::viewOf(Linear sum) { return detail::viewOf(*this, std::move(sum)); }

void FlatModel::addLinear(Linear sum, Relation relation, const Atom& when) {
  requireLinear(*this, std::move(sum), relation, when);
}

void FlatModel::narrow(VarId x, const ValueSet& values, std::optional<Atom> fact) {
  ValueSet left = domains_[x].intersection(values);
  if (left.empty()) return fail();
  if (x <= declared_ && left != domains_[x]) restrictions_.push_back({x, origin_, fact});
  domains_[x] = std::move(left);
}

void FlatModel::impose(const Atom& atom) {
  if (holds(atom)) return;
  if (holds(!atom)) return fail();
  if (atom.relation == Relation::notEqual) {
    if (atom.var <= declared_) restrictions_.push_back({atom.var, origin_, atom});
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
  if (std::ranges::any_of(atoms, [&](const Atom& atom) { return holds(atom); })) return;
  std::erase_if(atoms, [&](const Atom& atom) { return holds(!atom); });
  if (atoms.size() <= 1) return impose(atoms.empty() ? never : atoms[0]);
  clauseAtoms_.insert(clauseAtoms_.end(), atoms.begin(), atoms.end());
  clauses_.push_back({clauseAtoms_.size(), origin_});
}

void FlatModel::installClause(std::span<const Atom> atoms, Index origin, TrailedStore& store,
                              Clauses& clauses) {
  std::vector<Literal> literals;
  for (const Atom& atom : atoms) {
    if (store.holds(atom)) return;
    if (!store.holds(!atom)) literals.push_back(store.literalOf(atom));
  }
  std::ranges::sort(literals, {}, &Literal::code);
  literals.erase(std::ranges::unique(literals).begin(), literals.end());
  if (std::ranges::adjacent_find(literals, {}, &Literal::id) != literals.end()) return;
  if (literals.size() > 2) return clauses.addToModel(literals, origin);

  literals.resize(2, falseLiteral);
  network_->implications.add((!literals[0]).code, {literals[1], origin});
  network_->implications.add((!literals[1]).code, {literals[0], origin});
}

Propagation FlatModel::finish() {
  TrailedStore store(std::move(domains_));
  store.addScratch<Word>(1);  // for the subscriptions that set no mark
  network_->heard.resize(store.variables());
  Clauses clauses;
  if (failure_) {
    network_->entries.clear();
    clauses_ = {{0, *failure_}};
  }
  std::size_t start = 0;
  for (const auto [end, origin] : clauses_) {
    installClause(std::span(clauseAtoms_).subspan(start, end - start), origin, store, clauses);
    start = end;
  }
  for (Index index = 0; index < network_->entries.size(); ++index) {
    Subscriber(*network_, store, index).install();
  }

  network_->literals = store.literals().size();
  network_->scopes.seal(network_->entries.size());
  network_->onVariable.seal(std::size_t{kindsOfChange} * store.variables());
  network_->onLiteral.seal(2 * std::size_t{network_->literals});
  network_->implications.seal(2 * std::size_t{network_->literals});
  clauses.finishModel(network_->literals);
  return {std::move(network_), std::move(store), std::move(clauses)};
}

}  // namespace backtrack::csp::detail
