#include "core/propagation.hpp"

#include <utility>

namespace backtrack::csp::detail {

Propagation::Propagation() : network_(std::make_shared<const Network>()) {}

void Propagation::reserve() {
  store_.reserve();
  fixed_.reserve(store_.variables());
  entailed_.reserve(states_.size());
  entailedMarks_.reserve(4096 + std::size_t{8} * store_.variables());
}

/// It gives the state before.
inline Propagation::State Propagation::makeDue(Index propagator) {
  State& state = states_[propagator];
  return std::exchange(state, state | due);
}

inline void Propagation::schedule(Index propagator) {
  const State before = makeDue(propagator);
  queues_[before / 4].pushIf((before & busy) == 0, propagator);
}

/// Nearly all of these join the first queue, so its tail stays in a register.
inline void Propagation::schedule(std::span<const Subscription> listeners) {
  Queue& first = queues_.front();
  Index* const ring = first.ring.data();
  const std::size_t mask = first.mask;
  std::size_t tail = first.tail;
  for (const Subscription& listener : listeners) {
    const Index propagator = listener.propagator;
    if (const State before = makeDue(propagator); before <= busy) {
      ring[tail & mask] = propagator;
      tail += static_cast<Index>(before == 0);
    } else {
      queues_[before / 4].pushIf((before & busy) == 0, propagator);
    }
  }
  first.tail = tail;
}

/// Tells of a bound that has moved by that many steps, or of a literal that has become true.
BACKTRACK_ALWAYS_INLINE inline void Propagation::notify(std::span<const Subscription> listeners,
                                                        Value steps) {
  for (const auto& [propagator, slack, weight] : listeners) {
    if (weight != 0) {
      const Value left = store_.cell(slack) - weight * steps;
      store_.setCell(slack, left);
      if (left >= store_.cell(slack + 1)) continue;
    }
    schedule(propagator);
  }
}

inline void Propagation::processEvents() {
  const Network& network = *network_;
  store_.addWork(store_.events().size() - eventsProcessed_);
  for (; eventsProcessed_ < store_.events().size(); ++eventsProcessed_) {
    const Event& event = store_.events()[eventsProcessed_];
    const VarId x = event.fact.var;
    if (!store_.markProcessed(static_cast<Time>(eventsProcessed_))) continue;

    const auto raised = static_cast<Value>(width(event.before.min, store_.minOf(x)));
    const auto lowered = static_cast<Value>(width(store_.maxOf(x), event.before.max));
    const bool fixed = store_.isFixed({x});
    // With the mask, a kind of change that nobody listens to costs no mispredicted branch.
    const int changes = network.subscribed[x] &
                        (maskOf(Change::any) | maskOf(Change::bounds, (raised | lowered) != 0) |
                         maskOf(Change::min, raised != 0) | maskOf(Change::max, lowered != 0) |
                         maskOf(Change::fixed, fixed) | maskOf(Change::fixedAtOnce, fixed));
    if (changes & maskOf(Change::any)) {
      for (const auto& [propagator, marks, mark] : network.listeners(x, Change::any)) {
        *store_.scratch<Word>(marks) |= static_cast<Word>(mark);
        schedule(propagator);
      }
    }
    if (changes & maskOf(Change::bounds)) schedule(network.listeners(x, Change::bounds));
    if (changes & maskOf(Change::min)) notify(network.listeners(x, Change::min), raised);
    if (changes & maskOf(Change::max)) notify(network.listeners(x, Change::max), lowered);
    if (changes & maskOf(Change::fixed)) notify(network.listeners(x, Change::fixed), 0);
    if (changes & maskOf(Change::fixedAtOnce)) fixed_.push({x});
  }
}

inline bool Propagation::postImplications(Literal literal) {
  store_.setSource(Reason::implication);
  const Network& network = *network_;
  const auto imply = [&](Literal implied) {
    return store_.isTrue(implied) || store_.post(implied, literal.code);
  };
  for (const Implication& implication : network.implications[literal.code]) {
    if (!imply(implication.implied)) return false;
  }
  if (network.atMostOneCount == 0) return true;
  // NOLINTNEXTLINE(readability-use-anyofallof): the loop posts, and does not just ask
  for (const Index group : network.atMostOnesOf[literal.code]) {
    for (const Literal other : network.atMostOnes[group]) {
      if (other != literal && !imply(!other)) return false;
    }
  }
  return true;
}

inline bool Propagation::processLiterals() {
  const Network& network = *network_;
  const Literals& literals = store_.literals();
  while (literalsProcessed_ < literals.trail().size()) {
    const Literal literal = literals.trail()[literalsProcessed_++];
    store_.addWork(1);
    if (literal.id() < network.literals) {
      if (!postImplications(literal)) return false;
      notify(network.onLiteral[literal.code], 1);
    }
    if (!clauses_.propagate(store_, !literal)) return false;
  }
  return true;
}

inline bool Propagation::react(Fixed fixed) {
  const auto listeners = network_->listeners(fixed.var, Change::fixedAtOnce);
  return std::ranges::all_of(listeners, [&](const Subscription& listener) {
    if (listener.propagator < fixed.firstListener) return true;
    const Network::Entry& entry = network_->entries[listener.propagator];
    store_.addWork(entry.cost);
    store_.setSource(static_cast<std::int32_t>(listener.propagator));
    return entry.propagator->react(store_, listener.place);
  });
}

inline bool Propagation::run(Index propagator) {
  const Network::Entry& entry = network_->entries[propagator];
  store_.addWork(entry.cost);
  store_.setSource(static_cast<std::int32_t>(propagator));
  ++runs_;
  const Outcome outcome = entry.propagator->propagate(store_);
  // While it still counts as due, its own changes do not wake it.
  if (outcome == Outcome::fixpoint && !entry.repeatsVariable) processEvents();
  makeIdle(propagator);
  if (outcome == Outcome::entailed) {
    states_[propagator] |= entailed;
    entailed_.push(propagator);
  }
  return outcome != Outcome::failed;
}

Propagation::Result Propagation::propagate() {
  constexpr std::uint64_t firstRingStride = 1000;
  callStart_ = static_cast<Time>(store_.events().size());
  ringStride_ = firstRingStride;
  nextRingCheck_ = store_.work() + ringStride_;
  nextCheck_ = std::min(nextRingCheck_, nextTimeCheck_);
  const bool keepsReasons = store_.keepsReasons();
  const Result result = drainQueues();
  store_.keepReasons(keepsReasons);
  store_.setCreeping(false);
  return result;
}

inline Propagation::Result Propagation::drainQueues() {
  while (processLiterals()) {
    processEvents();
    if (store_.work() >= nextCheck_) [[unlikely]] {
      if (const auto result = runPeriodicChecks()) return *result;
      continue;
    }
    if (fixedProcessed_ < fixed_.size()) {
      if (!react(fixed_[fixedProcessed_++])) break;
      continue;
    }
    Queue* queue = queues_.data();
    while (queue != &queues_.back() && queue->empty()) ++queue;
    if (queue->empty()) return Result::fixpoint;
    if (!run(queue->pop())) break;
  }
  return Result::conflict;
}

Propagation::Result Propagation::extend(std::shared_ptr<const Network> network) {
  const auto first = static_cast<Index>(states_.size());
  network_ = std::move(network);
  for (const Network::Entry& entry : std::span(network_->entries).subspan(first))
    states_.push_back(static_cast<State>(4 * static_cast<int>(entry.priority)));
  for (Index priority = 0; priority < priorities; ++priority) {
    const std::size_t most = std::ranges::count(network_->entries, static_cast<Priority>(priority),
                                                &Network::Entry::priority);
    queues_[priority].ring.resize(std::bit_ceil(most + 1));
    queues_[priority].mask = queues_[priority].ring.size() - 1;
  }
  for (VarId x = 0; x < store_.variables(); ++x) {
    if (store_.isFixed({x}) && (network_->subscribed[x] & maskOf(Change::fixedAtOnce)) != 0)
      fixed_.push({x, first});
  }
  if (const Result result = sweep(first); result != Result::fixpoint) return result;
  // A clause of one literal is an implication of the truth.
  return postImplications(trueLiteral) ? propagate() : Result::conflict;
}

// A bound crosses a chain such as a < b < c in one sweep, if that goes its way. In the queue's
// order alone, one of the two bounds would move a single link in each round.
Propagation::Result Propagation::sweep(Index first) {
  const auto count = static_cast<Index>(states_.size()) - first;
  bool hasTime = true;
  for (Index step = 0; step < 2 * count; ++step) {
    const Index propagator = first + std::min(step, 2 * count - 1 - step);
    const Network::Entry& entry = network_->entries[propagator];
    schedule(propagator);
    if (entry.priority != Priority::first || !hasTime) continue;
    store_.addWork(entry.cost);
    store_.setSource(static_cast<std::int32_t>(propagator));
    if (entry.propagator->propagate(store_) == Outcome::failed) return Result::conflict;
    processEvents();
    if (step % 1024 == 0) hasTime = !store_.isOutOfTime();
  }
  return Result::fixpoint;
}

void Propagation::pushLevel() {
  store_.pushLevel();
  entailedMarks_.push(entailed_.size());
}

void Propagation::popTo(Index level) {
  for (Queue& queue : queues_) {
    while (!queue.empty()) makeIdle(queue.pop());
  }
  while (entailed_.size() > entailedMarks_[level]) makeIdle(entailed_.pop());
  entailedMarks_.resize(level);
  store_.popTo(level);
  fixed_.clear();
  fixedProcessed_ = 0;
  eventsProcessed_ = store_.events().size();
  literalsProcessed_ = store_.literals().trail().size();
}

void Propagation::forgetLiterals() {
  store_.forgetLiterals(network_->literals);
  literalsProcessed_ = store_.literals().trail().size();
}

}  // namespace backtrack::csp::detail
