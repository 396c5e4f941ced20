#pragma once

#include <backtrack/adaptor.hpp>
#include <concepts>
#include <deque>
#include <type_traits>
#include <vector>

namespace backtrack {

/// A copyable model with every operation of a Problem except `undo`.
template <class P>
concept CopyableProblem = HasState<P> && StateOwnsItsData<P> && HasChoices<P> && HasIsSafe<P> &&
                          HasApply<P> && HasIsSolution<P> && std::copyable<P>;

namespace detail {

template <CopyableProblem P>
class Copied : public Adaptor<P> {
 public:
  using Adaptor<P>::Adaptor;

  // The original is moved away and back, heap memory and all, so a range into it stays valid.
  auto apply(const ChoiceOf<P>& choice) {
    P& current = this->adapted();
    if (depth_ == saved_.size()) saved_.push_back(current);
    saved_[depth_] = current;
    if constexpr (!std::is_trivially_copyable_v<P>) std::swap(saved_[depth_], current);
    ++depth_;
    return current.apply(choice);
  }

  // A swap leaves a whole model in the spare slot, which a copy of this adaptor can copy.
  void undo(const ChoiceOf<P>& /*choice*/) {
    if constexpr (std::is_trivially_copyable_v<P>) {
      this->adapted() = saved_[--depth_];
    } else {
      std::swap(this->adapted(), saved_[--depth_]);
    }
  }

  /// The tree is the same, so the model's own count still holds.
  auto countBelow()
    requires CountsBelow<P>
  {
    return this->adapted().countBelow();
  }

 protected:
  std::size_t depth() const { return depth_; }

 private:
  // A growing vector would copy a model whose move may throw, and free what ranges point into.
  std::conditional_t<std::is_nothrow_move_constructible_v<P>, std::vector<P>, std::deque<P>> saved_;
  std::size_t depth_ = 0;
};

}  // namespace detail

/// Gives a small model an `undo`, by saving a copy of it at each `apply`.
template <CopyableProblem P>
auto copied(P model) {
  return detail::Copied<P>(std::move(model));
}

}  // namespace backtrack
