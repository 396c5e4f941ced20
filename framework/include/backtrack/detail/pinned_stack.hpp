#pragma once

#include <backtrack/detail/portability.hpp>
#include <cstddef>
#include <memory>
#include <utility>

namespace backtrack::detail {

/// A stack whose elements never move, and which keeps its memory when it shrinks. A vector would
/// move them, and a deque would allocate each time the top crosses the edge of a block.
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
    Slot* slot = top_->above ? top_->above : grow(top_);
    std::construct_at(&slot->value, argument);
    top_ = slot;
    return slot->value;
  }

  void pop() {
    std::destroy_at(&top_->value);
    top_ = top_->below;
  }

  template <class Visit>
  void forEachFromTop(Visit visit) const {
    for (const Slot* slot = top_; slot->below; slot = slot->below) visit(slot->value);
  }

 private:
  struct Slot {
    explicit Slot(Slot* lower) : below(lower), height(lower ? lower->height + 1 : 0) {}
    ~Slot() {}  // NOLINT(modernize-use-equals-default): the union would delete the default
    Slot* below;
    Slot* above = nullptr;
    std::size_t height;
    union {
      T value;  // alive only up to the top
    };
  };

  // These two are static so that the stack's address never escapes the engine's loop, which lets
  // the compiler keep the stack and a small model in registers.
  BACKTRACK_NEVER_INLINE static Slot* grow(Slot* top) { return top->above = new Slot(top); }

  BACKTRACK_NEVER_INLINE static void destroy(Slot* slot) {
    for (; slot->below; slot = slot->below) std::destroy_at(&slot->value);
    while (slot) delete std::exchange(slot, slot->above);
  }

  Slot* top_ = new Slot(nullptr);
};

}  // namespace backtrack::detail
