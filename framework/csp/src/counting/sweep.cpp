#include <backtrack/csp/detail/sweep.hpp>

#include "counting/keys.hpp"
#include "translation/translator.hpp"

namespace backtrack::csp::detail {

struct Sweep::State {
  struct Node {
    Index place;       // of the first open variable
    Index changedEnd;  // no variable from this place on has changed
    bool isAlive;
  };

  /// Notes the node that propagation has reached.
  bool arrive(Propagation::Result result) {
    const TrailedStore& store = propagation.store();
    Node node = path.back();
    node.isAlive = propagation.settle(result, [] {}) == Propagation::Result::fixpoint;
    flipChanged(node.changedEnd);
    const std::vector<VarId>& order = keys->order();
    while (node.place < order.size() && store.isFixed({order[node.place]})) ++node.place;
    path.push_back(node);
    return node.isAlive;
  }

  /// Flips the bits of the variables that the last level was the first to change.
  void flipChanged(Index& end) {
    const TrailedStore& store = propagation.store();
    for (const Event& event : store.events().from(store.firstEventOf(store.level()))) {
      if (event.previous >= 0) continue;
      const Index place = keys->placeOf(event.fact.var);
      changed[place / 64] ^= bitAt(place % 64);
      end = std::max(end, place + 1);
    }
  }

  Propagation propagation;
  Solution solution;
  std::shared_ptr<const KeyWriter> keys{};
  std::vector<Node> path{};
  std::vector<Word> changed{};
  std::string key{};
};

Sweep::Sweep(const Model& model, LimitChecker& checker)
    : state_(std::make_unique<State>(State{{}, SolutionWriter::blank(statementOf(model))})) {
  const Statement& statement = statementOf(model);
  Propagation& propagation = state_->propagation;
  TrailedStore& store = propagation.store();
  const bool isAlive =
      Translator(statement, {}).builder().moveInto(propagation) == Propagation::Result::fixpoint;
  state_->path.push_back({0, 0, isAlive});
  if (!isAlive) return;
  propagation.clearRootTrail();
  std::vector<Factor> factors = factorsOf(propagation);
  std::vector<VarId> order = sweepOrder(store, factors, statement.domains.size(), checker);
  state_->changed.resize(wordsFor(order.size()));
  state_->keys =
      std::make_shared<const KeyWriter>(std::move(factors), std::move(order), store.variables());
}

Sweep::Sweep(const Sweep& other) : state_(std::make_unique<State>(*other.state_)) {}
Sweep::Sweep(Sweep&& other) noexcept = default;
Sweep::~Sweep() = default;

Sweep& Sweep::operator=(Sweep other) noexcept {
  state_.swap(other.state_);
  return *this;
}

const Solution& Sweep::state() const {
  const Store& store = state_->propagation.store();
  SolutionWriter::fill(state_->solution, [&](Index place) { return store.minOf(place + 1); });
  return state_->solution;
}

std::size_t Sweep::place() const { return state_->path.back().place; }

bool Sweep::isSolution() const {
  return state_->path.back().isAlive && place() == state_->keys->order().size();
}

Sweep::Branches Sweep::choices() const {
  if (!state_->path.back().isAlive || isSolution()) return {};
  const Store& store = state_->propagation.store();
  const View x{state_->keys->order()[place()]};
  const Atom first =
      x.atMost(store.isSmall(x.var) ? store.min(x) : std::midpoint(store.min(x), store.max(x)));
  return {{first, !first}, 2};
}

bool Sweep::apply(const Atom& choice) {
  Propagation& propagation = state_->propagation;
  propagation.pushLevel();
  propagation.post(choice, {Reason::decision});
  return state_->arrive(propagation.propagate());
}

void Sweep::undo(const Atom& /*choice*/) {
  Propagation& propagation = state_->propagation;
  state_->flipChanged(state_->path.back().changedEnd);
  state_->path.pop_back();
  propagation.popTo(propagation.store().level() - 1);
}

const std::string& Sweep::key() const {
  const State::Node& node = state_->path.back();
  if (node.isAlive) {
    state_->keys->write(state_->key, state_->propagation.store(), node.place, state_->changed,
                        node.changedEnd);
  }
  return state_->key;
}

}  // namespace backtrack::csp::detail
