#pragma once

#include <backtrack/csp/core/reader.hpp>
#include <backtrack/csp/core/value_set.hpp>
#include <backtrack/csp/detail/containers.hpp>
#include <backtrack/csp/detail/literals.hpp>
#include <backtrack/limit_checker.hpp>
#include <memory>
#include <ranges>
#include <span>
#include <vector>

namespace backtrack::csp::core {

/// What a propagator reads and changes: the domains, and its own state. Backtracking undoes both.
class Store : public Reader<Store> {
 public:
  /// A domain that spans more values than this is kept as bounds and a list of holes.
  static constexpr Word widestBitset = 4096;

  const ValueSet& initial(VarId x) const { return (*initial_)[x]; }
  bool isBoolean(VarId x) const { return domains_[x].kind == Kind::boolean; }
  bool isSmall(VarId x) const { return domains_[x].kind <= Kind::word; }
  Value baseOf(VarId x) const { return domains_[x].base; }
  const Extent& extent(VarId x) const { return domains_[x]; }

  Value minOf(VarId x) const { return domains_[x].min; }
  Value maxOf(VarId x) const { return domains_[x].max; }
  bool has(VarId x, Value value) const {
    const Variable& domain = domains_[x];
    if (value < domain.min || value > domain.max) return false;
    return isSmall(x) ? (domain.bits & bitAt(value - domain.base)) != 0 : !isHole(x, value);
  }
  /// The least value from `value` on, and the greatest up to it. There must be one.
  Value nextOf(VarId x, Value value) const {
    const Variable& domain = domains_[x];
    value = std::max(value, domain.min);
    return isSmall(x) ? value + lowestBit(domain.bits >> (value - domain.base))
                      : nextOfLarge(x, value);
  }
  Value previousOf(VarId x, Value value) const;
  Word windowOf(VarId x, Value from) const {
    return isSmall(x) ? shifted(domains_[x].bits, domains_[x].base, from) : windowOfLarge(x, from);
  }
  BACKTRACK_ALWAYS_INLINE Word sizeOf(VarId x) const {
    return isSmall(x) ? countBits(domains_[x].bits) : sizeOfLarge(x);
  }
  ValueSet valuesOf(VarId x) const;
  /// For a large variable: whether the value is missing, whatever the bounds say.
  bool isHole(VarId x, Value value) const;

  bool isTrue(Literal literal) const { return literals_.isTrue(literal); }
  bool isFalse(Literal literal) const { return literals_.isFalse(literal); }
  bool isOpen(Literal literal) const { return literals_.isOpen(literal); }
  Atom atomOf(Literal literal) const { return literals_.atom(literal); }

  /// Bits that start at `base`, moved to start at `from`.
  static Word shifted(Word bits, Value base, Value from) {
    if (from >= base) return width(base, from) < 64 ? bits >> (from - base) : 0;
    return width(from, base) < 64 ? bits << (base - from) : 0;
  }

  // Each of these narrows a domain. If that would empty it, the call leaves it alone, records the
  // conflict and returns false. Propagator::explain gets the tag back, if it is asked why.

  bool setMin(VarId x, Value value, Index tag) {
    return value <= minOf(x) || raiseMin(x, value, tag);
  }
  bool setMax(VarId x, Value value, Index tag) {
    return value >= maxOf(x) || lowerMax(x, value, tag);
  }
  bool remove(VarId x, Value value, Index tag) {
    return !has(x, value) || removeOne(x, value, tag);
  }
  bool fix(VarId x, Value value, Index tag);
  bool post(const Atom& atom, Index tag = 0) {
    switch (atom.relation) {
      case Relation::equal: return fix(atom.var, atom.value, tag);
      case Relation::notEqual: return remove(atom.var, atom.value, tag);
      case Relation::atMost: return setMax(atom.var, atom.value, tag);
      case Relation::atLeast: break;
    }
    return setMin(atom.var, atom.value, tag);
  }
  bool post(Literal literal, Index tag);
  /// Removes `from + i` for each bit i. The view is not negated.
  bool removeAll(View x, Value from, Word values, Index tag) {
    values &= window(x, from);
    return values == 0 || removeSome(x.var, from - x.offset, values, tag);
  }
  /// Removes some values of a small variable, as bits from its base.
  bool removeBits(VarId x, Word values, Index tag) {
    return narrowSmall({x, Relation::notEqual, domains_[x].base + lowestBit(values)},
                       domains_[x].bits ^ values, tag);
  }
  bool fail(Index tag = 0) { return reject(never, tag); }

  /// These two state their reason at once, for a propagator that has no `explain` of its own.
  bool post(const Atom& atom, std::initializer_list<Atom> reasons) {
    return holds(atom) || post(atom, tagFor(reasons));
  }
  bool fail(std::initializer_list<Atom> reasons) { return fail(tagFor(reasons)); }

  /// Keeps some facts, which hold now, under a tag that Propagator::explain knows.
  template <std::ranges::input_range Atoms>
  Index tagFor(Atoms&& reasons) {
    const Index start = stated_.size();
    for (const Atom& reason : reasons) stated_.push(reason);
    stated_.push(never);
    if (!keepsReasons_) stated_.resize(start);
    return statedTag | start;
  }

  /// Cells are numbers that backtracking restores.
  Index addCells(std::size_t count, Value value);
  Value cell(Index index) const { return cells_[index]; }
  Word bitsIn(Index index) const { return static_cast<Word>(cells_[index]); }
  void setCell(Index index, Value value) {
    savedCells_.push({index, cells_[index]});
    cells_[index] = value;
  }
  void setBitsIn(Index index, Word bits) {
    if (bits != bitsIn(index)) setCell(index, static_cast<Value>(bits));
  }

  /// Scratch is memory that backtracking leaves alone. Each copy of a search has its own.
  template <class T>
    requires std::is_trivially_copyable_v<T>
  Index addScratch(std::size_t count) {
    const auto start = static_cast<Index>(scratch_.size() / alignof(Word));
    scratch_.resize(scratch_.size() + alignof(Word) * wordsFor(8 * count * sizeof(T)));
    return start;
  }
  template <class T>
  T* scratch(Index start) {
    return reinterpret_cast<T*>(scratch_.data() + alignof(Word) * std::size_t{start});
  }

  /// How many decisions lie above this node.
  Index level() const { return levels_.size(); }
  /// Whether anyone may ask why.
  bool keepsReasons() const { return keepsReasons_; }
  /// Counts steps taken: a measure of effort that, unlike the clock, is the same in every run.
  void addWork(std::uint64_t steps) { work_ += steps; }
  /// A propagator whose one run may take long asks this as it goes.
  bool isOutOfTime() { return checker_ != nullptr && checker_->check() != Status::unfinished; }

 protected:
  friend class Past;
  using Time = detail::Time;

  Store() = default;

  static constexpr Index statedTag = Index{1} << 31;

  enum class Kind : std::uint8_t { boolean, word, bitset, huge };

  struct Variable : Extent {
    Value base = 0;         // the value of bit 0
    Time last = -1;         // its latest event
    Time unprocessed = -1;  // its first event that has not woken propagators yet
    Index words = 0;        // a bitset's first cell; the bits outside the bounds mean nothing
    Kind kind = Kind::word;
    bool hasLiterals = false;
  };

  struct SavedCell {
    Index index;
    Value value;
  };

  struct Level {
    Index events;
    Index literals;
    Index cells;
    Index holes;
    Index stated;
  };

  /// The portable build has no instruction for this, and the library's call is slower.
  static Word countBits(Word word) {
    word -= (word >> 1) & 0x5555555555555555;
    word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
    return (((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101) >> 56;
  }

  bool raiseMin(VarId x, Value value, Index tag);
  bool lowerMax(VarId x, Value value, Index tag);
  bool removeOne(VarId x, Value value, Index tag);
  bool removeSome(VarId x, Value from, Word values, Index tag);
  bool reject(const Atom& fact, Index tag);

  void record(const Atom& fact, Index tag);
  bool narrowSmall(const Atom& fact, Word bits, Index tag);
  bool narrowLarge(const Atom& fact, Value min, Value max, Index tag);
  void linkFarther();
  void makeHole(VarId x, Value value, Index tag);

  Value nextOfLarge(VarId x, Value value) const;
  Word windowOfLarge(VarId x, Value from) const;
  Word sizeOfLarge(VarId x) const;

  std::shared_ptr<const std::vector<ValueSet>> initial_;  // shared by the copies of a search
  std::vector<Variable> domains_;
  std::vector<Value> cells_;
  std::vector<std::byte> scratch_;
  detail::Lists<Value> holes_;  // of each huge variable, sorted
  detail::Literals literals_;

  detail::Stack<detail::Event> events_;
  detail::Stack<SavedCell> savedCells_;
  detail::Stack<Atom> madeHoles_;
  detail::Stack<Atom> stated_;  // reasons, each ended by `never`
  detail::Stack<Level> levels_;

  std::int32_t source_ = detail::Reason::axiom;
  detail::Conflict conflict_;
  bool keepsReasons_ = false;
  bool isCreeping_ = false;
  LimitChecker* checker_ = nullptr;
  std::uint64_t work_ = 0;
};

BACKTRACK_ALWAYS_INLINE inline void Store::record(const Atom& fact, Index tag) {
  Variable& domain = domains_[fact.var];
  if (domain.unprocessed >= 0 && !keepsReasons_) return;
  const auto now = static_cast<Time>(events_.size());
  events_.push({domain, fact, {source_, tag}, domain.last, domain.last});
  domain.last = now;
  if (domain.unprocessed < 0) domain.unprocessed = now;
}

BACKTRACK_ALWAYS_INLINE inline bool Store::narrowSmall(const Atom& fact, Word bits, Index tag) {
  if (bits == 0) return reject(fact, tag);
  record(fact, tag);
  Variable& domain = domains_[fact.var];
  const Extent after{domain.base + lowestBit(bits), domain.base + highestBit(bits), bits};
  if (domain.hasLiterals) {
    literals_.updateSmall(fact.var, domain.base, domain, after, {domain.last, level()});
  }
  static_cast<Extent&>(domain) = after;
  return true;
}

}  // namespace backtrack::csp::core
