// The members of Propagation that watch over a run that goes on for long.

#include "core/propagation.hpp"
#include "core/rings.hpp"

namespace backtrack::csp::detail {

/// Nothing, if propagation may go on.
std::optional<Propagation::Result> Propagation::runPeriodicChecks() {
  constexpr std::uint64_t timeStride = 20'000;
  if (store_.work() >= nextTimeCheck_) {
    nextTimeCheck_ = store_.work() + timeStride;
    if (store_.isOutOfTime()) return Result::outOfTime;
    if (isOverlong()) return Result::overlong;
  }
  if (store_.work() >= nextRingCheck_) {
    ringStride_ *= 2;  // so that looking costs a share of the work at most
    nextRingCheck_ = store_.work() + ringStride_;
    if (creeps(store_, callStart_, 8) && !settleRing()) return Result::conflict;
  }
  nextCheck_ = std::min(nextRingCheck_, nextTimeCheck_);
  return std::nullopt;
}

bool Propagation::isOverlong() const {
  constexpr Index manyEvents = 1U << 14;
  const Index first = store_.level() == 0 ? 0 : store_.firstEventOf(store_.level());
  return store_.events().size() - first > manyEvents + store_.variables() &&
         creeps(store_, static_cast<Time>(first), 64);
}

bool Propagation::settleRing() {
  store_.setCreeping(true);
  if (!store_.keepsReasons()) {
    // The plain search lets several changes share an event. The next look needs all of them.
    store_.keepReasons();
    callStart_ = static_cast<Time>(store_.events().size());
    return true;
  }
  std::optional<RingDeduction> deduction = deduceFromRing(store_, *network_, callStart_);
  if (!deduction) return true;
  ring_ = std::move(deduction->propagators);
  ringStride_ /= 2;
  return post(deduction->fact, {Reason::ring, store_.tagFor(deduction->reasons)});
}

void Propagation::blameRing() {
  const auto first = static_cast<Time>(store_.firstEventOf(store_.level()));
  if (!creeps(store_, first, 4) || (blamesToSkip_ > 0 && blamesToSkip_-- > 0)) return;
  std::optional<RingDeduction> deduction = deduceFromRing(store_, *network_, first);
  if (!deduction || deduction->fact != never) {
    blamesToSkip_ = blamesMissed_++;  // looking costs more than most conflicts do
    return;
  }
  blamesMissed_ = 0;
  post(never, {Reason::ring, store_.tagFor(deduction->reasons)});
}

void Propagation::condense() {
  const Index level = store_.level();
  if (level == 0) return clearRootTrail();
  const auto first = static_cast<Time>(store_.firstEventOf(level));
  const Atom decision = store_.events()[first].fact;
  const Past now(store_, static_cast<Time>(store_.events().size()));
  Facts reached;
  for (const Event& event : store_.events().from(first)) {
    if (event.previous < first) now.addDomain({event.fact.var}, reached);
  }
  popTo(level - 1);
  pushLevel();
  post(decision, {Reason::decision});
  for (const Atom& fact : reached) post(fact, {Reason::allDecisions});
}

}  // namespace backtrack::csp::detail
