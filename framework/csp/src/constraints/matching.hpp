#pragma once

#include <backtrack/csp/core/atom.hpp>
#include <span>

#include "constraints/components.hpp"

namespace backtrack::csp::core {

/// Gives views values of their own, by augmenting paths. It works in memory that it is lent.
class Matching {
 public:
  struct Member {
    Value value;   // it outlasts the matching, as a first guess for the next
    Index seenBy;  // the member whose search last reached this one
    Index parent;
    Index queued;  // the queue of that search, laid over the members
  };

  struct Slot {
    Value value;
    Index owner;
  };

  static std::size_t slotsFor(std::size_t members) { return std::bit_ceil(2 * members + 2); }

  Matching(std::span<const View> views, Member* members, Slot* slots)
      : views_(views), members_(members), slots_(slots, slotsFor(views.size())) {
    std::ranges::fill(slots_, Slot{0, noNode});
    for (Member& member : std::span(members, views.size())) member.seenBy = noNode;
  }

  Value valueOf(Index member) const { return members_[member].value; }
  Index ownerOf(Value value) const { return slotOf(value).owner; }

  void assign(Index member, Value value) {
    slotOf(value) = {value, member};
    members_[member].value = value;
  }

  /// Finds a member a value, moving others if need be, but never `pinned`.
  template <ReadsDomains Domains>
  bool augment(const Domains& domains, Index start, Index pinned = noNode) {
    reached_ = 0;
    const auto reach = [&](Index next, Index parent) {
      members_[next].seenBy = start;
      members_[next].parent = parent;
      members_[reached_++].queued = next;
    };
    reach(start, noNode);
    for (Index head = 0; head < reached_; ++head) {
      const Index member = members_[head].queued;
      for (Value value = beforeAll; nextValue(domains, views_[member], value);) {
        const Index owner = ownerOf(value);
        if (owner == noNode) return shift(member, value);
        if (owner != pinned && members_[owner].seenBy != start) reach(owner, member);
      }
    }
    return false;
  }

  /// After `augment` has failed, the members that it reached have too few values between them.
  std::span<const Member> hallViolator() const { return {members_, reached_}; }
  bool isInHallViolator(Index member) const {
    return members_[member].seenBy == members_[0].queued;
  }

 private:
  Slot& slotOf(Value value) const {
    for (Word place = (static_cast<Word>(value) * 0x9E3779B97F4A7C15) >> 40;; ++place) {
      Slot& slot = slots_[place & (slots_.size() - 1)];
      if (slot.owner == noNode || slot.value == value) return slot;
    }
  }

  /// Each member on the path takes the value that the one after it gives up.
  bool shift(Index member, Value value) {
    for (; member != noNode; member = members_[member].parent) {
      const Value freed = valueOf(member);
      assign(member, std::exchange(value, freed));
    }
    return true;
  }

  std::span<const View> views_;
  Member* members_;
  std::span<Slot> slots_;
  Index reached_ = 0;
};

}  // namespace backtrack::csp::core
