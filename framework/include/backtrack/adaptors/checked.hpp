#pragma once

#include <algorithm>
#include <backtrack/adaptor.hpp>
#include <backtrack/count.hpp>
#include <backtrack/detail/hook_checks.hpp>
#include <backtrack/model_error.hpp>
#include <backtrack/printing.hpp>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace backtrack {
namespace detail {

/// Equality that also serves plain structs with no `==`, and containers of them.
template <class T>
bool same(const T& left, const T& right) {
  if constexpr (std::ranges::random_access_range<const T>) {
    using Element = std::ranges::range_value_t<const T>;
    return std::ranges::equal(left, right, same<Element>);
  } else if constexpr (std::equality_comparable<T>) {
    return left == right;
  } else {
    static_assert(std::has_unique_object_representations_v<T>,
                  "checked() compares states and choices: add `bool operator==(const T&) const = "
                  "default;` to this type");
    return std::memcmp(std::addressof(left), std::addressof(right), sizeof(T)) == 0;
  }
}

/// The subtree of a node, counted by its children: the root is no solution, and gives no count.
template <Problem P>
class BelowNode : public Adaptor<P&> {
 public:
  using Adaptor<P&>::Adaptor;

  bool apply(const ChoiceOf<P>& choice) {
    ++depth_;
    return Adaptor<P&>::apply(choice);
  }
  void undo(const ChoiceOf<P>& choice) {
    --depth_;
    Adaptor<P&>::undo(choice);
  }
  std::optional<std::uint64_t> countBelow() {
    return depth_ == 0 ? std::nullopt : this->adapted().countBelow();
  }

 private:
  std::size_t depth_ = 0;
};

template <Problem P>
class Checked : public Adaptor<P> {
  using Choice = ChoiceOf<P>;
  using Base = Adaptor<P>;
  static constexpr bool copies = std::copy_constructible<P> && !DependsOnHistory<P>;
  static constexpr std::size_t mostChoices = 1'000'000;

 public:
  using Base::adapted;
  static constexpr bool isChecked = true;

  Checked(P&& model, std::size_t mostLevels) : Base(std::move(model)), mostLevels_(mostLevels) {
    refuseIgnoredHooks<P>();
  }

  std::vector<Choice> choices() const {
    auto offered = listChoices(adapted().choices());
    for (auto later = offered.begin(); later != offered.end(); ++later) {
      if (indexOf(*later, offered) < static_cast<std::size_t>(later - offered.begin())) {
        fail("choices() offers ", Base::describe(*later).text, " twice");
      }
    }
    if (offersTheEndOfALiteral()) {
      fail("choices() offers the NUL that ends a string literal; return a std::string_view");
    }
    Base::selfCheck();
    checkCountBelow();
    offered_.resize(levels_.size());
    return offered_.emplace_back(std::move(offered));
  }

  bool apply(const Choice& choice) {
    if (levels_.size() == mostLevels_) {
      fail("the search is over ", mostLevels_, " levels deep: the model has no base case, or ",
           "checked(model, levels) must allow more");
    }
    Observation before = observe(adapted());
    // Where history counts, asking again may give other choices than the engine was offered.
    const auto& offered = DependsOnHistory<P> && levels_.size() < offered_.size()
                              ? offered_[levels_.size()]
                              : before.choices;
    const std::size_t index = indexOf(choice, offered);
    const bool found = index < offered.size();
    levels_.push_back({std::move(before), index, Base::describe(choice).text, nullptr});
    if (!found) fail("choices() gives different answers at one node");
    if constexpr (copies) {
      checkCopies();
      if (!root_) root_ = std::make_shared<const P>(adapted());
    }
    levels_.back().held = std::make_shared<Held>(adapted());
    const bool alive = Base::apply(choice);
    if constexpr (copies) compareWithTwin(alive);
    return alive;
  }

  void undo(const Choice& choice) {
    Base::undo(choice);
    const Level& level = levels_.back();
    if (!same(level.before.state, Base::state())) fail("undo does not restore state()");
    // First, since calling choices() again would refill a buffer that the levels share.
    const bool moved = level.held->addresses != addressesOf(level.held->choices);
    const auto held = listChoices(level.held->choices);
    if (const auto what = difference(level.before, observe(adapted()))) {
      fail(what, " differs after undo");
    }
    // A view that computes its elements may follow the history; stored ones may not change.
    if ((!DependsOnHistory<P> || !level.held->addresses.empty()) &&
        !same(level.before.choices, held)) {
      fail("deeper levels overwrite the range that choices() returned");
    }
    if (moved) fail("apply and undo move the elements of choices(); return a copy of them instead");
    if (level.held->twin) level.held->twin->undo(std::as_const(*level.held->twinsChoice));
    levels_.pop_back();
  }

 private:
  /// All that the engine can learn about a node.
  struct Observation {
    StateOf<P> state;
    bool solution;
    std::vector<Choice> choices;
    std::vector<bool> safe;
  };

  /// The model's own range, kept during the descent as the engine would keep it.
  struct Held {
    explicit Held(const P& model) : choices(model.choices()), addresses(addressesOf(choices)) {}
    ChoicesOf<P> choices;
    std::vector<const void*> addresses;
    // It also takes up any memory that `apply` freed, so `undo` cannot get the same back by luck.
    std::optional<P> twin;
    std::optional<Choice> twinsChoice;
  };

  struct Level {
    Observation before;
    std::size_t index;
    std::string label;
    std::shared_ptr<Held> held;
  };

  template <std::ranges::input_range Range>
  std::vector<Choice> listChoices(Range&& range) const {
    std::vector<Choice> list;
    for (auto&& choice : range) {
      if (list.size() == mostChoices) fail("choices() offers over a million, or has no end");
      list.push_back(choice);
    }
    return list;
  }

  /// Text and then a NUL. One symbol and a NUL may be meant, unless they are a built-in array.
  bool offersTheEndOfALiteral() const {
    using Own = Innermost<P>;
    if constexpr (requires { requires std::same_as<ChoiceOf<Own>, char>; }) {
      std::string text;
      for (const char symbol : innermost(adapted()).choices()) text += symbol;
      const std::size_t shortest = std::is_array_v<std::remove_reference_t<ChoicesOf<Own>>> ? 2 : 3;
      return text.size() >= shortest && text.back() == '\0' &&
             std::all_of(text.begin(), text.end() - 1, [](char symbol) { return symbol >= ' '; });
    } else {
      return false;
    }
  }

  /// The engine keeps an iterator during the descent, so the elements must stay where they are.
  template <std::ranges::input_range Range>
  static std::vector<const void*> addressesOf(Range& range) {
    std::vector<const void*> addresses;
    if constexpr (std::ranges::forward_range<Range> &&
                  std::is_lvalue_reference_v<std::ranges::range_reference_t<Range>>) {
      for (const auto& choice : range) addresses.push_back(std::addressof(choice));
    }
    return addresses;
  }

  static std::size_t indexOf(const Choice& choice, const std::vector<Choice>& choices) {
    const auto matches = [&](const Choice& other) {
      return same(innermost(choice), innermost(other));
    };
    return std::find_if(choices.begin(), choices.end(), matches) - choices.begin();
  }

  Observation observe(const P& model) const {
    Observation seen{model.state(), model.isSolution(), listChoices(model.choices()), {}};
    for (const Choice& choice : seen.choices) seen.safe.push_back(model.isSafe(choice));
    return seen;
  }

  static const char* difference(const Observation& before, const Observation& after) {
    if (!same(before.state, after.state)) return "state()";
    if (before.solution != after.solution) return "isSolution()";
    if (DependsOnHistory<P>) return nullptr;
    if (!same(before.choices, after.choices)) return "choices()";
    return before.safe == after.safe ? nullptr : "isSafe()";
  }

  /// If each node's answer is the sum of its children's, then all are right.
  void checkCountBelow() const {
    if constexpr (CountsBelow<P> && copies) {
      P copy = adapted();
      const auto claimed = Base::isSolution() ? std::nullopt : copy.countBelow();
      if (!claimed) return;
      const std::uint64_t found = backtrack::count(BelowNode<P>(copy));
      if (found != *claimed)
        fail("countBelow() gives ", *claimed, ", but its children hold ", found);
    }
  }

  /// A copy may write through to its original, or only read from it; each shows in one direction.
  void checkCopies() {
    const auto expectUnmoved = [&](const P& model, const Observation& before) {
      // The state comes first: the rest may not be asked of a model that has become a solution.
      if (!same(before.state, model.state()) || before.solution != model.isSolution() ||
          difference(before, observe(model))) {
        fail("a copy of the model shares state with its original");
      }
    };
    P copy = adapted();
    const P copyOfCopy = copy;
    const Observation copied = observe(copyOfCopy);
    const Choice choice = sameChoiceIn(copy);
    applyChoice(copy, choice);
    expectUnmoved(adapted(), levels_.back().before);
    expectUnmoved(copyOfCopy, copied);
    copy.undo(choice);
  }

  /// A choice may point into its model, so a copy gets its own.
  Choice sameChoiceIn(const P& copy) const {
    auto choices = listChoices(copy.choices());
    if (levels_.back().index >= choices.size()) fail("a copy of the model has other choices");
    return std::move(choices[levels_.back().index]);
  }

  /// The twin has made the same choices and undone none. What an `undo` forgot may show only here,
  /// far from where it happened.
  void compareWithTwin(bool alive) {
    Held& held = *levels_.back().held;
    P& twin = held.twin.emplace(levels_.size() == 1 ? *root_ : *levels_.rbegin()[1].held->twin);
    const auto expect = [&](bool agrees, const char* what) {
      if (!agrees) fail("an earlier undo left something behind, which changes ", what);
    };
    expect(applyChoice(twin, held.twinsChoice.emplace(sameChoiceIn(twin))) == alive, "apply");
    if (!alive) return;
    expect(same(twin.state(), Base::state()), "state()");
    expect(twin.isSolution() == Base::isSolution(), "isSolution()");
    if (!SolutionsExtend<P> && Base::isSolution()) return;
    expect(observe(twin).safe == observe(adapted()).safe, "choices() or isSafe()");
  }

  template <class... Words>
  [[noreturn]] void fail(const Words&... mistake) const {
    constexpr std::size_t mostShown = 100;
    Path path;
    std::string labels;
    for (const Level& level : levels_) {
      if (path.size() < mostShown) labels += (path.empty() ? "" : "; ") + level.label;
      path.push_back(level.index);
    }
    std::string place = path.empty() ? "at the root" : "after the choices " + labels;
    place += path.size() <= mostShown ? " (path " + toString(path) + ")" : "; ...";
    throw ModelError(printing::concat(mistake..., ", ", place), path);
  }

  std::size_t mostLevels_;
  std::shared_ptr<const P> root_;  // as it was before any choice
  std::vector<Level> levels_;
  mutable std::vector<std::vector<Choice>> offered_;  // to the engine, at each node of the path
};

}  // namespace detail

/// The same tree, but a breach of the Problem contract throws ModelError, and so does a path of
/// more than `mostLevels` choices. It is slow: use it in tests, on small instances.
template <Problem P>
auto checked(P model, std::size_t mostLevels = 10'000) {
  return detail::Checked<P>(std::move(model), mostLevels);
}

}  // namespace backtrack
