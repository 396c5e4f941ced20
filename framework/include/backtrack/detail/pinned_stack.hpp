#pragma once

#include <backtrack/portability.hpp>
#include <cstddef>
#include <memory>
#include <utility>

namespace backtrack::detail {

/// A stack whose elements never move, and which keeps its memory when it shrinks. A vector would
/// move them, and a deque would allocate each time the top crosses the edge of a block.
///
/// Slots come in runs. Within a run the next one is found by adding, with no wait for memory.
template <class T>
class PinnedStack {
 public:
  PinnedStack() = default;
  PinnedStack(const PinnedStack&) = delete;
  PinnedStack& operator=(const PinnedStack&) = delete;
  BACKTRACK_ALWAYS_INLINE ~PinnedStack() { destroy(top_); }

  std::size_t size() const { return top_->height; }
  bool empty() const { return top_->height == 0; }
  T& top() const { return top_->value; }

  template <class Argument>
  BACKTRACK_ALWAYS_INLINE T& push(const Argument& argument) {
    Slot* slot = top_ + 1;
    if (top_->height % run == 0) [[unlikely]]
      slot = top_->above ? top_->above : grow(top_);
    std::construct_at(&slot->value, argument);
    top_ = slot;
    return slot->value;
  }

  void pop() {
    std::destroy_at(&top_->value);
    if ((top_->height - 1) % run != 0) [[likely]] {
      --top_;
    } else {
      top_ = top_->below;
    }
  }

  template <class Visit>
  void forEachFromTop(Visit visit) const {
    for (const Slot* slot = top_; slot->below; slot = slot->below) visit(slot->value);
  }

 private:
  struct Slot {
    Slot() {}   // NOLINT(modernize-use-equals-default): the union would delete the default
    ~Slot() {}  // NOLINT(modernize-use-equals-default)
    Slot* below = nullptr;
    Slot* above = nullptr;  // of the last in a run
    std::size_t height = 0;
    union {
      T value;  // alive only up to the top
    };
  };

  static constexpr std::size_t run = sizeof(Slot) <= 256 ? 32 : 1;

  // These are static so that the stack's address never escapes the engine's loop, which lets the
  // compiler keep the stack and a small model in registers.
  BACKTRACK_NEVER_INLINE static Slot* grow(Slot* last) {
    Slot* const first = last->above = new Slot[run];
    for (std::size_t index = 0; index < run; ++index) {
      first[index].below = index == 0 ? last : first + index - 1;
      first[index].height = last->height + 1 + index;
    }
    return first;
  }

  BACKTRACK_NEVER_INLINE static void destroy(Slot* slot) {
    for (; slot->below; slot = slot->below) std::destroy_at(&slot->value);
    for (Slot* first = slot->above; first;) delete[] std::exchange(first, first[run - 1].above);
    delete slot;
  }

  Slot* top_ = new Slot;  // at the bottom, it holds nothing
};

}  // namespace backtrack::detail
