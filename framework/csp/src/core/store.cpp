#include <backtrack/csp/core/store.hpp>
#include <backtrack/set_bits.hpp>

namespace backtrack::csp::core {

bool Store::isHole(VarId x, Value value) const {
  const Variable& domain = domains_[x];
  if (domain.kind == Kind::huge) {
    return !initial(x).contains(value) || std::ranges::binary_search(holes_[x], value);
  }
  const auto place = static_cast<Index>(value - domain.base);
  return (bitsIn(domain.words + place / 64) & bitAt(place % 64)) == 0;
}

Value Store::nextOfLarge(VarId x, Value value) const {
  const Variable& domain = domains_[x];
  if (domain.kind == Kind::huge) {
    value = initial(x).next(value);
    while (std::ranges::binary_search(holes_[x], value)) value = initial(x).next(value + 1);
    return value;
  }
  for (auto place = static_cast<Index>(value - domain.base);; place = (place | 63) + 1) {
    const Word bits = bitsIn(domain.words + place / 64) >> (place % 64);
    if (bits != 0) return domain.base + place + lowestBit(bits);
  }
}

Value Store::previousOf(VarId x, Value value) const {
  const Variable& domain = domains_[x];
  value = std::min(value, domain.max);
  if (domain.kind == Kind::huge) {
    value = initial(x).previous(value);
    while (std::ranges::binary_search(holes_[x], value)) value = initial(x).previous(value - 1);
    return value;
  }
  for (auto place = static_cast<Index>(value - domain.base);; place = (place & ~63U) - 1) {
    const Word word = isSmall(x) ? domain.bits : bitsIn(domain.words + place / 64);
    const Word bits = word << (63 - place % 64);
    if (bits != 0) return domain.base + place - std::countl_zero(bits);
  }
}

Word Store::windowOfLarge(VarId x, Value from) const {
  const Variable& domain = domains_[x];
  const Value first = std::max(from, domain.min);
  const Value last = std::min(from + 63, domain.max);
  if (first > last) return 0;
  Word bits = 0;
  if (domain.kind == Kind::huge) {
    for (const auto [start, end] : initial(x).runsFrom(first)) {
      if (start > last) break;
      bits |= lowBits(std::min(end, last) - first + 1) & ~lowBits(std::max(start, first) - first);
    }
    const auto holes = holes_[x];
    for (auto hole = std::ranges::lower_bound(holes, first); hole != holes.end() && *hole <= last;
         ++hole)
      bits &= ~bitAt(*hole - first);
  } else {
    const auto place = static_cast<Index>(first - domain.base);
    const Index word = domain.words + place / 64;
    bits = (bitsIn(word) >> (place % 64)) | ((bitsIn(word + 1) << 1) << (63 - place % 64));
  }
  return (bits & lowBits(last - first + 1)) << (first - from);
}

Word Store::sizeOfLarge(VarId x) const {
  const Variable& domain = domains_[x];
  if (domain.kind == Kind::huge) {
    return initial(x).countWithin(domain.min, domain.max) -
           (std::ranges::upper_bound(holes_[x], domain.max) -
            std::ranges::lower_bound(holes_[x], domain.min));
  }
  Word size = 0;
  for (Value from = domain.min; from <= domain.max; from += 64) {
    size += countBits(windowOfLarge(x, from));
  }
  return size;
}

ValueSet Store::valuesOf(VarId x) const {
  if (domains_[x].kind != Kind::huge) {
    std::vector<Value> values;
    forEachValue({x}, [&](Value value) { values.push_back(value); });
    return ValueSet(std::move(values));
  }
  ValueSet values = initial(x).intersection({minOf(x), maxOf(x)});
  for (const Value hole : holes_[x]) {
    if (values.contains(hole)) values.remove(hole);
  }
  return values;
}

bool Store::reject(const Atom& fact, Index tag) {
  conflict_ = {fact, {source_, tag}};
  return false;
}

// Two hops of a like length make one (Myers, 1983), so any past event is a few hops away.
inline void Store::linkFarther() {
  detail::Event& event = events_.back();
  const Time near = event.previous < 0 ? -1 : events_[event.previous].farther;
  const Time far = near < 0 ? -1 : events_[near].farther;
  if (far >= 0 && event.previous - near >= near - far) event.farther = far;
}

inline bool Store::narrowLarge(const Atom& fact, Value min, Value max, Index tag) {
  record(fact, tag);
  if (isCreeping_) [[unlikely]]
    linkFarther();
  Variable& domain = domains_[fact.var];
  if (domain.hasLiterals) {
    literals_.updateLarge(fact.var, domain, {min, max, 0}, {domain.last, level()});
  }
  domain.min = min;
  domain.max = max;
  return true;
}

void Store::makeHole(VarId x, Value value, Index tag) {
  const Atom fact{x, Relation::notEqual, value};
  record(fact, tag);
  const Variable& domain = domains_[x];
  if (domain.kind == Kind::huge) {
    holes_.insert(x, std::ranges::lower_bound(holes_[x], value) - holes_[x].begin(), value);
    madeHoles_.push(fact);
  } else {
    const auto place = static_cast<Index>(value - domain.base);
    const Index word = domain.words + place / 64;
    setBitsIn(word, bitsIn(word) ^ bitAt(place % 64));
  }
  if (domain.hasLiterals) literals_.updateHoles(x, value, value, {domain.last, level()});
}

bool Store::raiseMin(VarId x, Value value, Index tag) {
  const Variable& domain = domains_[x];
  const Atom fact{x, Relation::atLeast, value};
  if (value > domain.max) return reject(fact, tag);
  if (isSmall(x)) return narrowSmall(fact, domain.bits & -bitAt(value - domain.base), tag);
  return narrowLarge(fact, nextOfLarge(x, value), domain.max, tag);
}

bool Store::lowerMax(VarId x, Value value, Index tag) {
  const Variable& domain = domains_[x];
  const Atom fact{x, Relation::atMost, value};
  if (value < domain.min) return reject(fact, tag);
  if (isSmall(x)) return narrowSmall(fact, domain.bits & (bitAt(value + 1 - domain.base) - 1), tag);
  return narrowLarge(fact, domain.min, previousOf(x, value), tag);
}

bool Store::fix(VarId x, Value value, Index tag) {
  const Variable& domain = domains_[x];
  const Atom fact{x, Relation::equal, value};
  if (!has(x, value)) return reject(fact, tag);
  if (domain.min == domain.max) return true;
  if (isSmall(x)) return narrowSmall(fact, bitAt(value - domain.base), tag);
  return narrowLarge(fact, value, value, tag);
}

bool Store::removeOne(VarId x, Value value, Index tag) {
  const Variable& domain = domains_[x];
  const Atom fact{x, Relation::notEqual, value};
  if (isSmall(x)) return narrowSmall(fact, domain.bits ^ bitAt(value - domain.base), tag);
  if (domain.min == domain.max) return reject(fact, tag);
  if (value == domain.min) return narrowLarge(fact, nextOfLarge(x, value + 1), domain.max, tag);
  if (value == domain.max) return narrowLarge(fact, domain.min, previousOf(x, value - 1), tag);
  makeHole(x, value, tag);
  return true;
}

bool Store::removeSome(VarId x, Value from, Word values, Index tag) {
  if (isSmall(x)) return removeBits(x, shifted(values, from, baseOf(x)), tag);
  return std::ranges::all_of(setBits(values),
                             [&](int bit) { return removeOne(x, from + bit, tag); });
}

bool Store::post(Literal literal, Index tag) {
  if (literals_.isTrue(literal)) return true;
  const Atom fact = literals_.atom(literal);
  if (literals_.isFalse(literal)) return reject(fact, tag);
  if (!isBoolean(fact.var)) return post(fact, tag);
  // Clauses do this most of all, and a Boolean has no other literal to look for.
  record(fact, tag);
  Variable& domain = domains_[fact.var];
  static_cast<Extent&>(domain) = {fact.value, fact.value, bitAt(fact.value - domain.base)};
  literals_.assign(literal, {domain.last, level()});
  return true;
}

Index Store::addCells(std::size_t count, Value value) {
  cells_.insert(cells_.end(), count, value);
  return static_cast<Index>(cells_.size() - count);
}

}  // namespace backtrack::csp::core
