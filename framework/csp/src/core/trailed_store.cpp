#include "core/trailed_store.hpp"

namespace backtrack::csp::detail {

void TrailedStore::addVariables(std::vector<ValueSet> all) {
  if (initial_) std::ranges::copy(*initial_, all.begin());
  initial_ = std::make_shared<const std::vector<ValueSet>>(std::move(all));
  literals_.resize(initial_->size());
  holes_.resize(initial_->size());
  domains_.reserve(initial_->size());
  for (const ValueSet& values : std::span(*initial_).subspan(domains_.size())) {
    Variable& domain =
        domains_.emplace_back(Variable{{values.min(), values.max(), 0}, values.min()});
    const Word span = width(domain.min, domain.max) + 1;
    if (span > widestBitset) {
      domain.kind = Kind::huge;
      continue;
    }
    domain.kind = span == 2 ? Kind::boolean : Kind::word;
    if (span > 64) {
      domain.kind = Kind::bitset;
      domain.words = addCells(wordsFor(span) + 1, 0);  // a window may reach into the spare word
    }
    for (const auto [first, last] : values.runs()) {
      for (Value word = (first - domain.base) / 64; word <= (last - domain.base) / 64; ++word) {
        const Value from = domain.base + 64 * word;
        const Word bits = lowBits(last + 1 - from) & ~lowBits(first - from);
        if (span > 64) {
          cells_[domain.words + word] |= static_cast<Value>(bits);
        } else {
          domain.bits |= bits;
        }
      }
    }
  }
}

bool TrailedStore::confine(VarId x, const ValueSet& values) {
  const ValueSet before = valuesOf(x);
  const ValueSet left = before.intersection(values);
  if (left.empty() || !setMin(x, left.min(), 0) || !setMax(x, left.max(), 0)) return false;
  if (domains_[x].kind != Kind::huge) {
    return everyValue({x},
                      [&](Value value) { return left.contains(value) || remove(x, value, 0); });
  }
  if (left == before.intersection({left.min(), left.max()})) return true;

  // The gaps may be too wide for a list of holes. Nothing is undone at the root, so they can join
  // those that the variable has had from the start.
  auto all = std::make_shared<std::vector<ValueSet>>(*initial_);
  (*all)[x] = left;
  initial_ = std::move(all);
  holes_.truncate(x, 0);
  record({x, Relation::notEqual, left.runs().front().last + 1}, 0);
  for (std::size_t run = 1; run < left.runs().size(); ++run) {
    literals_.updateHoles(x, left.runs()[run - 1].last + 1, left.runs()[run].first - 1, {});
  }
  return true;
}

Literal TrailedStore::literalOf(const Atom& atom) {
  const bool negates = atom.relation == Relation::notEqual || atom.relation == Relation::atLeast;
  Atom named = negates ? !atom : atom;
  Variable& domain = domains_[atom.var];
  const Value least = domain.base;
  const Value most = isBoolean(atom.var) ? least + 1 : initial(atom.var).max();
  if (holdsThroughout(atom, least, most)) return trueLiteral;
  if (holdsThroughout(!atom, least, most)) return falseLiteral;

  Literal sign{negates ? 1U : 0U};
  if (isBoolean(atom.var)) {
    sign.code = holdsThroughout(atom, least, least) ? 0 : 1;
    named = {atom.var, Relation::atMost, least};
  }
  const Index known = literals_.size();
  const Literal literal =
      isSmall(atom.var) ? literals_.ofSmall(named, least, static_cast<Index>(most - least + 1))
                        : literals_.ofLarge(named);
  if (literal.id() == known) {
    domain.hasLiterals = true;
    if (holds(named)) literals_.assign(literal, stampOf(named));
    if (holds(!named)) literals_.assign(!literal, stampOf(!named));
  }
  return {literal.code ^ sign.code};
}

void TrailedStore::reserve() {
  // Along one path a variable changes at most once for each value. A huge one seldom comes near.
  std::size_t changes = 16;
  for (const Variable& domain : domains_)
    changes += std::min<Word>(width(domain.min, domain.max), 256);
  const std::size_t plenty = (1U << 16) + 4 * (domains_.size() + cells_.size());
  events_.reserve(std::min(changes, plenty));
  levels_.reserve(std::min(changes, plenty));
  savedCells_.reserve(plenty);
  if (std::ranges::count(domains_, Kind::huge, &Variable::kind) > 0) {
    holes_.reserve(plenty);
    madeHoles_.reserve(plenty);
  }
}

void TrailedStore::pushLevel() {
  levels_.push({events_.size(), literals_.trail().size(), savedCells_.size(), madeHoles_.size(),
                stated_.size()});
}

void TrailedStore::popTo(Index level) {
  const Level marks = levels_[level];
  levels_.resize(level);

  for (const Event* event = events_.end(); event-- != events_.begin() + marks.events;) {
    Variable& domain = domains_[event->fact.var];
    static_cast<Extent&>(domain) = event->before;
    domain.last = event->previous;
    domain.unprocessed = -1;
  }
  events_.resize(marks.events);
  for (Index index = savedCells_.size(); index-- > marks.cells;) {
    cells_[savedCells_[index].index] = savedCells_[index].value;
  }
  savedCells_.resize(marks.cells);
  stated_.resize(marks.stated);
  while (madeHoles_.size() > marks.holes) {
    const Atom hole = madeHoles_.pop();
    const auto holes = holes_[hole.var];
    holes_.erase(hole.var, std::ranges::lower_bound(holes, hole.value) - holes.begin());
  }
  literals_.backtrack(level, marks.literals);
}

Stamp TrailedStore::stampOf(const Atom& atom) const {
  const Variable& domain = domains_[atom.var];
  const bool removes = atom.relation == Relation::notEqual;
  const bool isLargeHole = removes && !isSmall(atom.var) && atom.value >= domain.base &&
                           atom.value <= initial(atom.var).max() && isHole(atom.var, atom.value);
  const auto heldByBounds = [&](Time time) {
    return holdsThroughout(atom, events_[time].before.min, events_[time].before.max);
  };
  const auto heldBefore = [&](Time time) {
    if (heldByBounds(time)) return true;
    if (!removes || !isSmall(atom.var)) return isLargeHole && events_[time].fact != atom;
    return (events_[time].before.bits & bitAt(atom.value - domain.base)) == 0;
  };
  Time time = domain.last;
  while (time >= 0 && heldBefore(time)) {
    const Event& event = events_[time];
    time = event.farther >= 0 && heldByBounds(event.farther) ? event.farther : event.previous;
  }
  const auto startOf = [](const Level& level) { return static_cast<Time>(level.events); };
  return {time, static_cast<Index>(std::ranges::upper_bound(levels_, time, {}, startOf) -
                                   levels_.begin())};
}

void TrailedStore::clearRootTrail() {
  for (const Event& event : events_) domains_[event.fact.var].last = -1;
  events_.clear();
  ++timesCleared_;
  savedCells_.clear();
  stated_.clear();
  literals_.holdFromTheStart();
}

void TrailedStore::forgetLiterals(Index size) {
  Index passed = 0;
  Index kept = 0;
  for (Level& level : levels_) {
    for (; passed < level.literals; ++passed) kept += literals_.trail()[passed].id() < size ? 1 : 0;
    level.literals = kept;
  }
  literals_.truncate(size);
  for (Variable& domain : domains_) domain.hasLiterals = false;
  for (Index id = 1; id < size; ++id) domains_[literals_.var({2 * id})].hasLiterals = true;
}

}  // namespace backtrack::csp::detail
