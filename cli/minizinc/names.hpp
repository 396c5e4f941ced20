#pragma once

#include <functional>

#include "term.hpp"

namespace backtrack::flatzinc {

/// What each name stands for. A file has millions of them, so this is a hash table with open
/// addressing, in three blocks of memory that go back to the system as a whole.
class Names {
 public:
  /// Null if it has not been declared. The next `add` may move it.
  const Term* find(std::string_view name) const {
    const std::uint32_t number = slots_[slotOf(name, hashOf(name))];
    return number == 0 ? nullptr : &entries_[number].value;
  }

  /// Says whether the name is new.
  bool add(std::string_view name, const Term& value) {
    if (2 * entries_.size() > slots_.size()) grow();
    const std::uint32_t hash = hashOf(name);
    std::uint32_t& slot = slots_[slotOf(name, hash)];
    if (slot != 0) return false;
    slot = static_cast<std::uint32_t>(entries_.size());
    text_ += name;
    entries_.push_back({value, hash, static_cast<std::uint32_t>(text_.size())});
    return true;
  }

 private:
  struct Entry {
    Term value{};
    std::uint32_t hash = 0;
    std::uint32_t end = 0;  // of its name in the text
  };

  static std::uint32_t hashOf(std::string_view name) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
  }

  std::string_view nameOf(std::uint32_t number) const {
    return {text_.data() + entries_[number - 1].end, text_.data() + entries_[number].end};
  }

  /// The slot that has the name, or else the empty one where it belongs.
  std::size_t slotOf(std::string_view name, std::uint32_t hash) const {
    for (std::size_t probe = hash;; ++probe) {
      const std::size_t slot = probe & (slots_.size() - 1);
      const std::uint32_t number = slots_[slot];
      if (number == 0 || (entries_[number].hash == hash && nameOf(number) == name)) return slot;
    }
  }

  void grow() {
    slots_.assign(2 * slots_.size(), 0);
    for (std::uint32_t number = 1; number < entries_.size(); ++number)
      slots_[slotOf(nameOf(number), entries_[number].hash)] = number;
  }

  std::string text_;
  std::vector<Entry> entries_ = std::vector<Entry>(1);  // 0 is the number in an empty slot
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(16);
};

}  // namespace backtrack::flatzinc
