#include <backtrack/csp/detail/literals.hpp>
#include <backtrack/set_bits.hpp>

namespace backtrack::csp::detail {

Literals::Literals() : slots_(1) { assign(number(always), {}); }

void Literals::resize(std::size_t variables) {
  small_.resize(variables);
  large_.resize(2 * variables);
}

Literal Literals::number(const Atom& atom) {
  atoms_.push_back(atom);
  stamps_.emplace_back();
  truth_.insert(truth_.end(), 2, Truth::open);
  if (std::has_single_bit(atoms_.size())) trail_.reserve(2 * atoms_.size());
  return {2 * (size() - 1)};
}

Literal Literals::ofSmall(const Atom& atom, Value base, Index span) {
  Small& small = small_[atom.var];
  if (small.slots == 0) {
    small.slots = static_cast<Index>(slots_.size());
    slots_.resize(slots_.size() + 2 * std::size_t{span});
  }
  const bool isBound = atom.relation == Relation::atMost;
  Literal& slot = slots_[small.slots + 2 * (atom.value - base) + (isBound ? 1 : 0)];
  if (slot == trueLiteral) {
    slot = number(atom);
    (isBound ? small.atMost : small.equal) |= bitAt(atom.value - base);
  }
  return slot;
}

Literal Literals::ofLarge(const Atom& atom) {
  const Index list = listOf(atom.var, atom.relation);
  const auto known = large_[list];
  const auto place = std::ranges::lower_bound(known, atom.value, {}, &Numbered::value);
  if (place != known.end() && place->value == atom.value) return place->literal;
  const Literal literal = number(atom);
  large_.insert(list, place - known.begin(), {atom.value, literal});
  return literal;
}

void Literals::updateSmall(VarId x, Value base, const Extent& before, const Extent& after,
                           Stamp stamp) {
  const Small small = small_[x];
  const Literal* const slots = slots_.data() + small.slots;
  for (const Value bit : setBits(before.bits & ~after.bits & small.equal)) {
    assign(!slots[2 * bit], stamp);
  }
  if (after.min == after.max && (after.bits & small.equal) != 0) {
    assign(slots[2 * (after.min - base)], stamp);
  }
  if (small.atMost == 0) return;
  const auto between = [&](Value first, Value end) {
    return setBits((bitAt(end - base) - bitAt(first - base)) & small.atMost);
  };
  for (const Value bit : between(before.min, after.min)) assign(!slots[2 * bit + 1], stamp);
  for (const Value bit : between(after.max, before.max)) assign(slots[2 * bit + 1], stamp);
}

void Literals::assignBetween(Index list, Value first, Value last, bool truth, Stamp stamp) {
  const auto known = large_[list];
  for (auto at = std::ranges::lower_bound(known, first, {}, &Numbered::value);
       at != known.end() && at->value <= last; ++at) {
    if (isOpen(at->literal)) assign(truth ? at->literal : !at->literal, stamp);
  }
}

void Literals::updateLarge(VarId x, const Extent& before, const Extent& after, Stamp stamp) {
  const Index equal = listOf(x, Relation::equal);
  const Index atMost = listOf(x, Relation::atMost);
  if (after.min > before.min) {
    assignBetween(atMost, before.min, after.min - 1, false, stamp);
    assignBetween(equal, before.min, after.min - 1, false, stamp);
  }
  if (after.max < before.max) {
    assignBetween(atMost, after.max, before.max - 1, true, stamp);
    assignBetween(equal, after.max + 1, before.max, false, stamp);
  }
  if (after.min == after.max) assignBetween(equal, after.min, after.min, true, stamp);
}

void Literals::updateHoles(VarId x, Value first, Value last, Stamp stamp) {
  assignBetween(listOf(x, Relation::equal), first, last, false, stamp);
}

void Literals::backtrack(Index level, Index mark) {
  Index kept = mark;
  for (const Literal literal : trail_.from(mark)) {
    // A literal that was numbered after it became true lies above its own level.
    if (stamp(literal).level <= level) {
      trail_[kept++] = literal;
    } else {
      truth_[literal.code] = truth_[(!literal).code] = Truth::open;
    }
  }
  trail_.resize(kept);
}

void Literals::holdFromTheStart() {
  for (const Literal literal : trail_) stamps_[literal.id()] = {};
}

void Literals::truncate(Index size) {
  const auto isDropped = [&](Literal literal) { return literal.id() >= size; };
  for (Small& small : small_) {
    for (Word* const mask : {&small.equal, &small.atMost}) {
      for (const Index bit : setBits(*mask)) {
        Literal& slot = slots_[small.slots + 2 * bit + (mask == &small.atMost ? 1 : 0)];
        if (!isDropped(slot)) continue;
        slot = trueLiteral;
        *mask ^= bitAt(bit);
      }
    }
  }
  for (Index list = 0; list < large_.size(); ++list) {
    const auto known = large_[list];
    large_.truncate(
        list, known.size() - std::ranges::remove_if(known, isDropped, &Numbered::literal).size());
  }
  trail_.resize(std::remove_if(trail_.begin(), trail_.end(), isDropped) - trail_.begin());
  atoms_.resize(size);
  stamps_.resize(size);
  truth_.resize(2 * std::size_t{size});
}

}  // namespace backtrack::csp::detail
