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
    if constexpr (std::copy_constructible<P> && !DependsOnHistory<P>) checkCopies(choice);
    Held& held = *(levels_.back().held = std::make_shared<Held>(inner_));
    const bool alive = applyChoice(inner_, choice);
    if constexpr (std::copy_constructible<P> && !DependsOnHistory<P>) held.ballast.emplace(inner_);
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
    // It takes up any memory that `apply` freed, so that `undo` cannot get the same back by luck.
    std::optional<P> ballast;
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
  void checkCopies(const Choice& choice) {
    const Outlook& before = levels_.back().before;
    const auto expectUnmoved = [&](const P& model) {
      // The state comes first: the rest may not be asked of a model that has become a solution.
      if (!same(before.state, model.state()) || before.solution != model.isSolution() ||
          difference(before, outlookOf(model))) {
        fail("a copy of the model shares state with its original");
      }
    };
    P copy = inner_;
    const P copyOfCopy = copy;
    applyChoice(copy, choice);
    expectUnmoved(inner_);
    expectUnmoved(copyOfCopy);
    copy.undo(choice);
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
