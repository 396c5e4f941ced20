#include <backtrack/csp/problem.hpp>
#include <numeric>
#include <stdexcept>

#include "search/plain_search.hpp"
#include "translation/translator.hpp"

namespace backtrack::csp {
namespace {

using detail::PlainSearch;

/// Notes the node that propagation has reached, and says whether it is alive.
bool arrive(PlainSearch& search, const detail::Atom& choice, detail::Propagation::Result result) {
  result = search.propagation.settle(
      result, [&] { search.brancher.beforeCondensing(search.propagation.store()); });
  const bool alive = result == detail::Propagation::Result::fixpoint;
  const auto decision = alive ? search.brancher.choose(search.propagation.store()) : std::nullopt;
  search.path.push({choice, decision.value_or(detail::never), alive && !decision});
  return alive;
}

}  // namespace

Problem::Problem(const detail::Statement& statement, const Strategy& strategy) {
  if (detail::uses(strategy, VariableOrder::failureWeighted) ||
      detail::uses(strategy, VariableOrder::impact)) {
    throw std::invalid_argument(
        "the orders failureWeighted and impact depend on history, so only csp::solve and its like "
        "take them");
  }
  std::vector<core::VarId> all(statement.domains.size());
  std::iota(all.begin(), all.end(), 1);
  detail::Brancher brancher(
      strategy, [&](const Var& x, VariableOrder /*order*/) { return statement.idOf(x); }, all);
  detail::Propagation propagation;
  const auto result =
      detail::Translator(statement, {strategy.strength}).builder().moveInto(propagation);
  search_ = std::make_unique<PlainSearch>(
      PlainSearch{std::make_shared<const detail::Statement>(statement),
                  std::make_shared<const Strategy>(strategy), std::move(propagation),
                  std::move(brancher), detail::SolutionWriter::blank(statement)});
  search_->path.reserve(4096 + 8 * statement.domains.size());
  search_->propagation.reserve();
  arrive(*search_, detail::always, result);
}

Problem::Problem(const Problem& other) : search_(std::make_unique<PlainSearch>(*other.search_)) {}
Problem::Problem(Problem&& other) noexcept = default;
Problem::~Problem() = default;

Problem& Problem::operator=(Problem other) noexcept {
  search_.swap(other.search_);
  return *this;
}

const Solution& Problem::state() const {
  const core::Store& store = search_->propagation.store();
  detail::SolutionWriter::fill(search_->solution,
                               [&](core::Index place) { return store.minOf(place + 1); });
  return search_->solution;
}

Problem::Branches Problem::choices() const {
  const core::Atom& next = search_->path.back().next;
  if (next.var == core::zero) return {};
  const Fact first = search_->statement->factOf(next);
  const core::Atom other = !next;
  return {{first, Fact(first.key(), other.relation, other.value)}, 2};
}

bool Problem::isSolution() const { return search_->path.back().isSolution; }

bool Problem::apply(const Choice& choice) {
  const core::Atom atom = search_->statement->atomOf(choice);
  detail::Propagation& propagation = search_->propagation;
  propagation.pushLevel();
  const bool possible = propagation.post(atom, {detail::Reason::decision});
  return arrive(*search_, atom,
                possible ? propagation.propagate() : detail::Propagation::Result::conflict);
}

void Problem::undo(const Choice& /*choice*/) {
  detail::Propagation& propagation = search_->propagation;
  const detail::Index parent = propagation.store().level() - 1;
  search_->brancher.beforePop(propagation.store(), parent);
  propagation.popTo(parent);
  search_->path.pop();
}

Domain Problem::domain(const Var& variable) const {
  const detail::VarId x = search_->statement->idOf(variable);
  if (search_->path[0].isDead()) return {};
  return detail::publicDomain(search_->propagation.store().valuesOf(x));
}

}  // namespace backtrack::csp
