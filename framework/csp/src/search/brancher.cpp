#include "search/brancher.hpp"

#include <backtrack/random.hpp>
#include <backtrack/set_bits.hpp>
#include <climits>
#include <limits>

namespace backtrack::csp::detail {
namespace {

constexpr Index noPlace = ~Index{0};
constexpr Value fixedScore = std::numeric_limits<Value>::max();

Value nthValue(const TrailedStore& store, VarId x, Word index) {
  Value from = store.minOf(x);
  if (store.sizeOf(x) > width(from, store.maxOf(x))) return from + static_cast<Value>(index);
  for (;; from += 64) {
    const auto values = setBits(store.windowOf(x, from));
    if (index < values.size())
      return from + *std::ranges::next(values.begin(), static_cast<int>(index));
    index -= values.size();
  }
}

/// What an order becomes where there are too many values to try one at a time.
ValueOrder asSplit(ValueOrder values) {
  using enum ValueOrder;
  if (values == random || values == splitRandom || values == excludeRandom) return splitRandom;
  return values == most || values == splitUpper || values == excludeLeast ? splitUpper : split;
}

}  // namespace

bool uses(const Strategy& strategy, VariableOrder order) {
  return strategy.order == order || std::ranges::count(strategy.phases, order, &Phase::order) > 0;
}

Brancher::Brancher(const Strategy& strategy,
                   const std::function<VarId(const Var&, VariableOrder)>& idOf,
                   std::span<const VarId> rest)
    : seed_(strategy.seed) {
  for (const Phase& phase : strategy.phases) {
    std::vector<VarId> variables;
    for (const Var& x : phase.variables) variables.push_back(idOf(x, phase.order));
    addStage(variables, phase.order, phase.values);
  }
  addStage(rest, strategy.order, strategy.values);
  if (uses(strategy, VariableOrder::impact)) impacts_.resize(placeOf_.size());
  prepare();
}

Brancher Brancher::earliestFirst(std::span<const VarId> starts, std::span<const VarId> rest) {
  Brancher brancher(0);
  brancher.addStage(starts, VariableOrder::smallest, ValueOrder::least);
  brancher.stages_.back().isTime = true;
  brancher.addStage(rest, VariableOrder::fewestValues, ValueOrder::least);
  brancher.prepare();
  return brancher;
}

void Brancher::prepare() {
  failures_.resize(placeOf_.size(), 1);
  progress_.reserve(order_.size());
  isTouched_.resize(order_.size());
  touched_.reserve(order_.size());
  for (const VarId x : order_) touch(x);
}

void Brancher::addStage(std::span<const VarId> variables, VariableOrder order, ValueOrder values) {
  constexpr Index longestScanned = 256;
  Stage stage{static_cast<Index>(order_.size()), 0, order, values};
  for (const VarId x : variables) {
    if (x >= placeOf_.size()) placeOf_.resize(x + 1, noPlace);
    if (placeOf_[x] != noPlace) continue;
    placeOf_[x] = static_cast<Index>(order_.size());
    order_.push_back(x);
  }
  stage.end = static_cast<Index>(order_.size());
  if (order != VariableOrder::input && stage.end - stage.begin > longestScanned) {
    stage.tree = static_cast<Index>(winners_.size());
    stage.leaves = std::bit_ceil(stage.end - stage.begin);
    winners_.resize(winners_.size() + std::size_t{2} * stage.leaves, {fixedScore, noPlace});
  }
  stages_.push_back(stage);
}

inline Value Brancher::scoreOf(const TrailedStore& store, VarId x, VariableOrder order) const {
  if (store.isFixed({x})) return fixedScore;
  switch (order) {
    case VariableOrder::input: return 0;
    case VariableOrder::fewestValues: return clamped(store.sizeOf(x));
    case VariableOrder::mostValues: return -clamped(store.sizeOf(x));
    case VariableOrder::smallest: return store.minOf(x);
    case VariableOrder::largest: return -store.maxOf(x);
    case VariableOrder::largestRegret:
      return -clamped(width(store.minOf(x), store.nextOf(x, store.minOf(x) + 1)));
    // Positive doubles are in the order of their bits.
    case VariableOrder::impact: return -std::bit_cast<Value>(impacts_[x]);
    case VariableOrder::failureWeighted: break;
  }
  return std::bit_cast<Value>(static_cast<double>(store.sizeOf(x)) / failures_[x]);
}

Index Brancher::bestByScan(const TrailedStore& store, const Stage& stage, Index first) const {
  Entrant best{fixedScore, first};
  if (stage.order == VariableOrder::fewestValues) {
    // The usual order, without a branch. Less two, the size of a fixed variable wraps around.
    Word least = ~Word{0};
    for (Index place = first; place < stage.end && least > 0; ++place) {
      const Word spare = store.sizeOf(order_[place]) - 2;
      best.place = spare < least ? place : best.place;
      least = std::min(spare, least);
    }
    return best.place;
  }
  for (Index place = first; place < stage.end && stage.order != VariableOrder::input; ++place) {
    const Value score = scoreOf(store, order_[place], stage.order);
    if (score < best.score) best = {score, place};
  }
  return best.place;
}

void Brancher::touch(VarId x) {
  if (winners_.empty() || x >= placeOf_.size() || placeOf_[x] == noPlace) return;
  if (std::exchange(isTouched_[placeOf_[x]], 1) == 0) touched_.push(placeOf_[x]);
}

/// A choice's impact is how many changes it caused. Each new one counts for half (Refalo, 2004).
void Brancher::noteImpacts(const TrailedStore& store, Index level) {
  Index end = store.events().size();
  for (Index popped = store.level(); popped > level; --popped) {
    const Index start = store.firstEventOf(popped);
    const double changes = std::exchange(end, start) - start;
    if (changes == 0) continue;
    const VarId x = store.events()[start].fact.var;
    if (x < impacts_.size()) impacts_[x] = (impacts_[x] + changes) / 2;
  }
}

void Brancher::beforePop(const TrailedStore& store, Index level) {
  if (!impacts_.empty()) noteImpacts(store, level);
  while (!progress_.empty() && progress_.back().level > level)
    firstOpen_ = progress_.pop().firstOpen;
  const Index kept = store.firstEventOf(level + 1);
  for (Index time = kept; time < std::min(eventsSeen_, store.events().size()); ++time)
    touch(store.events()[time].fact.var);
  eventsSeen_ = std::min(eventsSeen_, kept);
}

void Brancher::beforeCondensing(const TrailedStore& store) {
  const Index first = store.level() == 0 ? 0 : store.firstEventOf(store.level());
  for (const VarId x : order_) touch(x);
  eventsSeen_ = first;
}

void Brancher::countFailure(VarId x) {
  if (x >= failures_.size()) return;
  ++failures_[x];
  touch(x);
}

void Brancher::shuffle(std::uint64_t seed, ValueOrder values) {
  seed_ = seed;
  for (Stage& stage : stages_) {
    Random(seed).shuffle(std::span(order_).subspan(stage.begin, stage.end - stage.begin));
    stage.values = values;
  }
  for (Index place = 0; place < order_.size(); ++place) placeOf_[order_[place]] = place;
  for (const VarId x : order_) touch(x);
  firstOpen_ = 0;
  progress_.clear();
}

void Brancher::updateTournaments(const TrailedStore& store) {
  for (const Event& event : store.events().from(std::min(eventsSeen_, store.events().size())))
    touch(event.fact.var);
  eventsSeen_ = store.events().size();
  while (!touched_.empty()) {
    const Index place = touched_.pop();
    isTouched_[place] = 0;
    const Stage& stage = *std::ranges::upper_bound(stages_, place, {}, &Stage::end);
    if (stage.leaves == 0) continue;
    Entrant* const tree = &winners_[stage.tree];
    Entrant winner{scoreOf(store, order_[place], stage.order), place};
    for (Index node = stage.leaves + place - stage.begin; node > 0 && tree[node] != winner;
         node /= 2) {
      tree[node] = winner;
      if (node > 1) winner = std::min(winner, tree[node ^ 1]);
    }
  }
}

bool Brancher::isDone(const TrailedStore& store) {
  Index first = firstOpen_;
  while (first < order_.size() && store.isFixed({order_[first]})) ++first;
  if (first == order_.size()) return true;
  if (first != firstOpen_) progress_.push({store.level(), std::exchange(firstOpen_, first)});
  return false;
}

std::optional<Atom> Brancher::choose(const TrailedStore& store) {
  if (isDone(store)) return std::nullopt;
  const Index first = firstOpen_;

  const Stage& stage = *std::ranges::upper_bound(stages_, first, {}, &Stage::end);
  if (stage.leaves > 0) updateTournaments(store);
  const Index place =
      stage.leaves > 0 ? winners_[stage.tree + 1].place : bestByScan(store, stage, first);
  if (stage.isTime) return View{order_[place]}.atMost(store.minOf(order_[place]));
  return branchOn(store, order_[place], stage.values);
}

Atom Brancher::branchOn(const TrailedStore& store, VarId x, ValueOrder values) const {
  const View view{x};
  const Value least = store.minOf(x);
  const Value most = store.maxOf(x);
  // A variable with next to no bounds most likely takes a modest value.
  constexpr Value boundless = Value{1} << 62;
  if (least < -boundless && most >= -INT_MAX) return view.atLeast(-INT_MAX);
  if (most > boundless && least <= INT_MAX) return view.atMost(INT_MAX);

  const Value middle = least + static_cast<Value>(width(least, most) / 2);
  const auto draw = [&] {
    return Random::derive(Random::derive(seed_, x),
                          (static_cast<Word>(least) * 4099 + most) * 4099 + store.sizeOf(x));
  };
  const auto median = [&] { return nthValue(store, x, (store.sizeOf(x) - 1) / 2); };
  const auto drawn = [&] { return nthValue(store, x, draw() % store.sizeOf(x)); };
  if (width(least, most) >= Store::widestBitset) values = asSplit(values);
  switch (values) {
    case ValueOrder::least: return view.equals(least);
    case ValueOrder::most: return view.equals(most);
    case ValueOrder::median: return view.equals(median());
    case ValueOrder::random: return view.equals(drawn());
    case ValueOrder::excludeLeast: return view.differs(least);
    case ValueOrder::excludeMost: return view.differs(most);
    case ValueOrder::excludeMedian: return view.differs(median());
    case ValueOrder::excludeRandom: return view.differs(drawn());
    case ValueOrder::splitRandom:
      return draw() % 2 == 0 ? view.atLeast(middle + 1) : view.atMost(middle);
    case ValueOrder::split: return view.atMost(middle);
    case ValueOrder::splitUpper: return view.atLeast(middle + 1);
    case ValueOrder::middle: break;
  }
  const Value below = store.previousOf(x, middle);
  const Value above = store.nextOf(x, middle + 1);
  return view.equals(below - least >= most - above ? below : above);
}

}  // namespace backtrack::csp::detail
