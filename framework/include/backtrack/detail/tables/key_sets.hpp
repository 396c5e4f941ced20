#pragma once

// Sets that number their keys, from 0 in the order of insertion.

#include <backtrack/detail/tables/keys.hpp>
#include <backtrack/portability.hpp>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

namespace backtrack::detail {

/// Open addressing with linear probing. A slot keeps a key's hash beside its number, so a probe
/// rarely reads a key that does not match, and growing reads none.
template <class Key>
class HashedKeys {
 public:
  std::size_t size() const { return size_; }

  std::optional<std::uint32_t> find(const Key& key) const {
    const Slot slot = slots_[placeOf(key, hashOf(key))];
    return slot.number == empty ? std::nullopt : std::optional(slot.number);
  }

  template <class K>
  std::pair<std::uint32_t, bool> insert(K&& key) {
    const std::uint32_t hash = hashOf(key);
    Slot& slot = slots_[placeOf(key, hash)];
    if (slot.number != empty) return {slot.number, false};
    keys_.push_back(std::forward<K>(key));
    slot = {hash, size_++};
    if (size_ > room_) grow();
    return {size_ - 1, true};
  }

  void eraseLast() {
    std::size_t place = placeOf(keys_.back(), hashOf(keys_.back()));
    keys_.pop_back();
    --size_;
    slots_[place] = {};
    // A probe ends at an empty slot, so those that lie past the new gap are put in again.
    while (slots_[place = next(place)].number != empty) put(std::exchange(slots_[place], {}));
  }

  /// While the slots double, the old ones are there too.
  std::size_t bytes() const {
    return size_ * sizeof(Key) + slots_.size() * sizeof(Slot) * (size_ == room_ ? 3 : 1);
  }

 private:
  static constexpr std::uint32_t empty = 0xFFFFFFFF;
  static constexpr std::uint32_t mostKeys = 3'000'000'000;
  static constexpr bool smallKeys = sizeof(Key) <= 8;

  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = empty;
  };

  static std::uint32_t hashOf(const Key& key) {
    return static_cast<std::uint32_t>(mix(hashKey(key)) >> 32);
  }
  std::size_t home(std::uint32_t hash) const { return hash & (slots_.size() - 1); }
  std::size_t next(std::size_t place) const { return (place + 1) & (slots_.size() - 1); }

  /// The key's slot, or the empty one where it belongs.
  std::size_t placeOf(const Key& key, std::uint32_t hash) const {
    for (std::size_t place = home(hash);; place = next(place)) {
      const Slot slot = slots_[place];
      if (slot.number == empty) return place;
      if (slot.hash == hash && equalKeys(keys_[slot.number], key)) return place;
    }
  }

  /// A sparse table has shorter probes, and a small one can afford to be sparse.
  BACKTRACK_NEVER_INLINE void grow() {
    if (size_ > mostKeys) throw std::length_error("a table holds at most 3,000,000,000 keys");
    std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    // The full slots move to the front without a branch, which the processor could not predict.
    for (std::size_t full = 0; const Slot slot : old) {
      old[full] = slot;
      full += slot.number != empty ? 1 : 0;
    }
    for (std::size_t at = 0; at < size_; ++at) put(old[at]);
    room_ = slots_.size() / 8 * (slots_.size() <= 1 << 16 ? 3 : 6);
    old = std::vector<Slot>();  // which makes room to move the keys
    if constexpr (smallKeys) keys_.reserve(room_ + 1);
  }

  void put(Slot slot) {
    std::size_t place = home(slot.hash);
    while (slots_[place].number != empty) place = next(place);
    slots_[place] = slot;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  // A vector is quicker to index, but needs room for its keys twice as it grows.
  std::conditional_t<smallKeys, std::vector<Key>, std::deque<Key>> keys_;
  std::uint32_t size_ = 0;
  std::size_t room_ = 6;  // the most keys that these slots may hold
};

/// The same, for keys that have only `<`.
template <class Key>
class SortedKeys {
 public:
  std::size_t size() const { return keys_.size(); }

  std::optional<std::uint32_t> find(const Key& key) const {
    const auto entry = numbers_.find(key);
    return entry == numbers_.end() ? std::nullopt : std::optional(entry->second);
  }

  std::pair<std::uint32_t, bool> insert(const Key& key) {
    const auto [entry, isNew] = numbers_.try_emplace(key, static_cast<std::uint32_t>(size()));
    if (isNew) keys_.push_back(key);
    return {entry->second, isNew};
  }

  void eraseLast() {
    numbers_.erase(keys_.back());
    keys_.pop_back();
  }

  std::size_t bytes() const { return size() * (2 * sizeof(Key) + 7 * sizeof(void*)); }

 private:
  std::map<Key, std::uint32_t> numbers_;
  std::deque<Key> keys_;
};

}  // namespace backtrack::detail
