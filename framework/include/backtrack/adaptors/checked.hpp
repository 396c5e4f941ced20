#pragma once

#include <algorithm>
#include <backtrack/detail/adaptor.hpp>
#include <backtrack/detail/same.hpp>
#include <backtrack/path.hpp>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace backtrack {

/// A model broke the Problem contract. The message names the mistake and the choices that show it.
class ModelError : public std::logic_error {
 public:
  ModelError(const std::string& message, Path path)
      : std::logic_error(message), path_(std::move(path)) {}

  const Path& path() const { return path_; }

 private:
  Path path_;
};

namespace detail {

template <Problem P>
class Checked : public Adaptor<P> {
  using Choice = ChoiceOf<P>;
  using Adaptor<P>::inner_;
  static constexpr bool copies = std::copy_constructible<P> && !DependsOnHistory<P>;

 public:
  using Adaptor<P>::Adaptor;

  std::vector<Choice> choices() const {
    auto offered = listChoices(inner_.choices());
    for (auto later = offered.begin(); later != offered.end(); ++later) {
      if (indexOf(*later, offered) < static_cast<std::size_t>(later - offered.begin())) {
        fail(concat("choices() offers ", describeChoice(inner_, *later).text, " twice"));
      }
    }
    return offered;
  }

  bool apply(const Choice& choice) {
    Outlook before = outlookOf(inner_);
    const auto index = indexOf(choice, before.choices);
    levels_.push_back({std::move(before), index, describeChoice(inner_, choice).text, nullptr});
    if (index == levels_.back().before.choices.size()) {
      fail("choices() gives different answers at one node");
    }
    if constexpr (copies) {
      checkCopies();
      if (!root_) root_ = std::make_shared<const P>(inner_);
    }
    levels_.back().held = std::make_shared<Held>(inner_);
    const bool alive = applyChoice(inner_, choice);
    if constexpr (copies) compareWithTwin(alive);
    return alive;
  }

  void undo(const Choice& choice) {
    inner_.undo(choice);
    const Level& level = levels_.back();
    if (!same(level.before.state, inner_.state())) fail("undo does not restore state()");
    // First, since calling choices() again would refill a buffer that the levels share.
    const bool moved = level.held->addresses != addressesOf(level.held->choices);
    const auto held = listChoices(level.held->choices);
    if (const auto what = difference(level.before, outlookOf(inner_))) {
      fail(std::string(what) + " differs after undo");
    }
    if (!same(level.before.choices, held)) {
      fail("deeper levels overwrite the range that choices() returned");
    }
    if (moved) fail("apply and undo move the elements of choices(); return a copy of them instead");
    if (level.held->twin) level.held->twin->undo(std::as_const(*level.held->twinsChoice));
    levels_.pop_back();
  }

 private:
  /// All that the engine can learn about a node.
  struct Outlook {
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
    Outlook before;
    std::size_t index;
    std::string label;
    std::shared_ptr<Held> held;
  };

  template <std::ranges::input_range Range>
  static std::vector<Choice> listChoices(Range&& range) {
    std::vector<Choice> list;
    for (auto&& choice : range) list.push_back(choice);
    return list;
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

  static Outlook outlookOf(const P& model) {
    Outlook outlook{model.state(), model.isSolution(), listChoices(model.choices()), {}};
    for (const Choice& choice : outlook.choices) outlook.safe.push_back(model.isSafe(choice));
    return outlook;
  }

  static const char* difference(const Outlook& before, const Outlook& after) {
    if (!same(before.state, after.state)) return "state()";
    if (before.solution != after.solution) return "isSolution()";
    if (DependsOnHistory<P>) return nullptr;
    if (!same(before.choices, after.choices)) return "choices()";
    return before.safe == after.safe ? nullptr : "isSafe()";
  }

  /// A copy may write through to its original, or only read from it; each shows in one direction.
  void checkCopies() {
    const auto expectUnmoved = [&](const P& model, const Outlook& before) {
      // The state comes first: the rest may not be asked of a model that has become a solution.
      if (!same(before.state, model.state()) || before.solution != model.isSolution() ||
          difference(before, outlookOf(model))) {
        fail("a copy of the model shares state with its original");
      }
    };
    P copy = inner_;
    const P copyOfCopy = copy;
    const Outlook copied = outlookOf(copyOfCopy);
    const Choice choice = sameChoiceIn(copy);
    applyChoice(copy, choice);
    expectUnmoved(inner_, levels_.back().before);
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
      if (!agrees) fail(concat("an earlier undo left something behind, which changes ", what));
    };
    expect(applyChoice(twin, held.twinsChoice.emplace(sameChoiceIn(twin))) == alive, "apply");
    if (!alive) return;
    expect(same(twin.state(), inner_.state()), "state()");
    expect(twin.isSolution() == inner_.isSolution(), "isSolution()");
    if (!SolutionsExtend<P> && inner_.isSolution()) return;
    expect(outlookOf(twin).safe == outlookOf(inner_).safe, "choices() or isSafe()");
  }

  [[noreturn]] void fail(const std::string& mistake) const {
    Path path;
    std::string labels;
    for (const Level& level : levels_) {
      path.push_back(level.index);
      labels += (labels.empty() ? "" : "; ") + level.label;
    }
    const auto place = path.empty() ? "at the root" : "after the choices " + labels;
    throw ModelError(concat(mistake, ", ", place, " (path ", toString(path), ")"), path);
  }

  std::shared_ptr<const P> root_;  // as it was before any choice
  std::vector<Level> levels_;
};

}  // namespace detail

/// The same tree, but a breach of the Problem contract throws ModelError. It is slow: use it in
/// tests, on small instances.
template <Problem P>
auto checked(P model) {
  return detail::Checked<P>(std::move(model));
}

}  // namespace backtrack
