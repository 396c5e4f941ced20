#pragma once

#include <backtrack/detail/adaptor.hpp>
#include <concepts>
#include <deque>
#include <type_traits>
#include <vector>

namespace backtrack {

/// A Problem but for `undo`, which can be copied instead.
template <class P>
concept CopyableProblem = HasState<P> && StateOwnsItsData<P> && HasChoices<P> && HasIsSafe<P> &&
                          HasApply<P> && HasIsSolution<P> && std::copyable<P>;

namespace detail {

template <CopyableProblem P>
class Copied {
 public:
  static constexpr bool solutionsExtend = SolutionsExtend<P>;
  static constexpr bool dependsOnHistory = DependsOnHistory<P>;

  explicit Copied(P&& model) : current_(std::move(model)) {}

  decltype(auto) state() const { return current_.state(); }
  decltype(auto) choices() const { return current_.choices(); }
  bool isSafe(const ChoiceOf<P>& choice) const { return current_.isSafe(choice); }
  bool isSolution() const { return current_.isSolution(); }

  // The original is moved away and back, heap memory and all, so a range into it stays valid.
  auto apply(const ChoiceOf<P>& choice) {
    if (depth_ == saved_.size()) saved_.push_back(current_);
    if constexpr (!std::is_trivially_copyable_v<P>) {
      saved_[depth_] = current_;
      std::swap(saved_[depth_++], current_);
    } else {
      saved_[depth_++] = current_;
    }
    return current_.apply(choice);
  }

  void undo(const ChoiceOf<P>& /*choice*/) { current_ = std::move(saved_[--depth_]); }

  auto describe(const ChoiceOf<P>& choice) const
    requires DescribesChoices<P>
  {
    return current_.describe(choice);
  }
  auto whyUnsafe(const ChoiceOf<P>& choice) const
    requires ExplainsRejections<P>
  {
    return current_.whyUnsafe(choice);
  }
  auto draw() const
    requires DrawsState<P>
  {
    return current_.draw();
  }
  auto countBelow()
    requires CountsBelow<P>
  {
    return current_.countBelow();
  }

  const P& adapted() const { return current_; }

 protected:
  std::size_t depth() const { return depth_; }

 private:
  P current_;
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
