// The members of FlatModel that hand it over to a search.

#include "translation/flat_model.hpp"

namespace backtrack::csp::detail {
namespace {

void installClause(std::span<const Atom> atoms, Index origin, Network& network,
                   Propagation& propagation) {
  TrailedStore& store = propagation.store();
  std::vector<Literal> literals;
  for (const Atom& atom : atoms) {
    if (store.holds(atom)) return;
    if (!store.holds(!atom)) literals.push_back(store.literalOf(atom));
  }
  std::ranges::sort(literals, {}, &Literal::code);
  literals.erase(std::ranges::unique(literals).begin(), literals.end());
  if (std::ranges::adjacent_find(literals, {}, &Literal::id) != literals.end()) return;
  if (literals.size() > 2) return propagation.clauses().addToModel(literals, origin);

  literals.resize(2, falseLiteral);
  network.implications.add((!literals[0]).code, {literals[1], origin});
  network.implications.add((!literals[1]).code, {literals[0], origin});
}

void installAtMostOne(std::span<const Atom> atoms, Network& network, Propagation& propagation) {
  TrailedStore& store = propagation.store();
  const auto holds = [&](const Atom& atom) { return store.holds(atom); };
  if (const auto chosen = std::ranges::find_if(atoms, holds); chosen != atoms.end()) {
    for (const Atom& other : atoms) {
      if (&other != &*chosen) installClause({{!other}}, FlatModel::noOrigin, network, propagation);
    }
    return;
  }
  std::vector<Literal> literals;
  for (const Atom& atom : atoms) {
    if (!store.holds(!atom)) literals.push_back(store.literalOf(atom));
  }
  std::ranges::sort(literals, {}, &Literal::code);
  for (auto at = literals.begin(); at != literals.end(); ++at) {
    const Literal literal = *at;
    // Two atoms may have become one since their sum was simplified, and then it would count twice.
    if (at != literals.begin() && literal == at[-1])
      network.implications.add(trueLiteral.code, {!literal, FlatModel::noOrigin});
    network.atMostOnes.add(network.atMostOneCount, literal);
    network.atMostOnesOf.add(literal.code, network.atMostOneCount);
  }
  ++network.atMostOneCount;
}

}  // namespace

void FlatModel::installClauses(Network& network, Propagation& propagation) {
  const std::vector<Atom> atoms = std::exchange(clauseAtoms_, {});
  std::size_t start = 0;
  for (const auto [end, origin] : std::exchange(clauses_, {})) {
    pollLimits();
    installClause(std::span(atoms).subspan(start, end - start), origin, network, propagation);
    start = end;
  }
  for (const auto& group : std::exchange(atMostOnes_, {}))
    installAtMostOne(group, network, propagation);
  propagation.clauses().watchNew(propagation.store().literals().size());
}

/// A new propagator reads the domains as it is installed, and must not hear of a change again.
Propagation::Result FlatModel::narrowInstalled(Propagation& propagation) {
  if (propagation.network().isBlank()) return Propagation::Result::fixpoint;
  propagation.store().setSource(Reason::axiom);
  for (const VarId x : std::exchange(narrowed_, {})) {
    if (!propagation.store().confine(x, domains_[x])) return Propagation::Result::conflict;
  }
  const Propagation::Result result = propagation.settle(propagation.propagate(), [] {});
  if (result == Propagation::Result::outOfTime) checkLimits();
  return result;
}

Propagation::Result FlatModel::moveInto(Propagation& propagation, bool isLast) {
  presolve();
  if (isLast) {
    common_ = {};
    differents_ = decltype(differents_)();
  }
  if (failure_) {
    propagators_.list.clear();
    clauses_ = {{0, *failure_}};
  }
  const Propagation::Result result = narrowInstalled(propagation);
  const bool addsAny = installed_ < domains_.size() || !propagators_.list.empty() ||
                       !clauses_.empty() || !atMostOnes_.empty();
  if (result != Propagation::Result::fixpoint || (!addsAny && !propagation.network().isBlank()))
    return result;

  TrailedStore& store = propagation.store();
  installed_ = domains_.size();
  store.addVariables(isLast ? std::move(domains_) : domains_);
  auto network = std::make_shared<Network>(propagation.network());
  if (network->isBlank()) store.addScratch<Word>(1);  // for the subscriptions that set no mark
  network->subscribed.resize(store.variables());
  installClauses(*network, propagation);

  const std::vector<Index> origins = std::exchange(propagators_.origins, {});
  network->entries.reserve(network->entries.size() + propagators_.list.size());
  for (std::size_t index = 0; index < propagators_.list.size(); ++index) {
    pollLimits();
    Subscriber(*network, store).install(*propagators_.list[index], origins[index]);
  }
  network->owners.push_back(
      std::make_shared<const decltype(propagators_.list)>(std::exchange(propagators_.list, {})));
  network->seal(store);
  return propagation.settle(propagation.extend(std::move(network)), [] {});
}

}  // namespace backtrack::csp::detail
