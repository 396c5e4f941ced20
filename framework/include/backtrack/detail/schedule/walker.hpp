#pragma once

// Shards, fingerprints and estimates look only at the shape of a tree. They reach the model through
// virtual calls, so that they are compiled once, and not once for each model.

#include <backtrack/detail/search.hpp>
#include <backtrack/detail/tables/keys.hpp>
#include <backtrack/hooks.hpp>
#include <backtrack/limit_checker.hpp>
#include <functional>
#include <optional>

namespace backtrack::detail {

/// Thrown to give up a walk over a tree at a limit.
struct WalkStopped {
  Status reason;
};

inline void stopWalkAt(Status status) {
  if (status != Status::unfinished) throw WalkStopped{status};
}

/// The brake and the observer of a walk.
class Guide : public NoBrake {
 public:
  explicit Guide(LimitChecker& checker) : checker_(checker) {}
  virtual ~Guide() = default;

  bool mayEnter(std::size_t depth, std::uint64_t index, const Stats& /*stats*/) {
    stopWalkAt(checker_.poll());
    return enters(depth, index);
  }
  // A range of choices may be endless.
  bool mayReject(std::size_t /*depth*/, std::uint64_t index) const {
    stopWalkAt(checker_.poll());
    return index < (1U << 20);
  }
  static bool mayCountBelow(std::size_t /*depth*/) { return false; }

  virtual bool enters(std::size_t /*depth*/, std::uint64_t /*index*/) { return false; }
  virtual void onSolution() {}
  /// Called for each choice that is made, if the choices have an order.
  virtual void onChoice(bool /*isLessThanTheLast*/) {}

 private:
  LimitChecker& checker_;
};

/// A search of one copy of a model.
class Walker {
 public:
  virtual ~Walker() = default;

  // As in Search.
  virtual void seek(const Path& target) = 0;
  virtual void advance(Guide& guide) = 0;
  virtual Path position() const = 0;
  virtual bool exhausted() const = 0;

  // Until its search has begun, a walker can also move its root down the tree.

  /// Makes the child at that index the root, unless `apply` fails.
  virtual bool descend(std::uint64_t index) = 0;
  /// Undoes each `descend`.
  virtual void returnToTop() = 0;
  virtual bool isSolution() const = 0;
  virtual std::optional<std::uint64_t> countBelow() = 0;
  /// Calls `visit(index, isSafe)` for each choice that a search would test, until it returns false.
  virtual void forEachChoice(const std::function<bool(std::uint64_t, bool)>& visit) const = 0;
};

template <Splittable P>
class WalkerOf final : public Walker {
 public:
  BACKTRACK_COLD explicit WalkerOf(const P& root) : search_(P(root)) {}

  void seek(const Path& target) override { search_.seek(target); }
  Path position() const override { return search_.position(); }
  bool exhausted() const override { return search_.exhausted(); }
  bool isSolution() const override { return search_.model().isSolution(); }

  BACKTRACK_COLD void advance(Guide& guide) override {
    auto observer = [&](const Step<P>& step) {
      if (step.event == Event::solution) guide.onSolution();
      if (step.event == Event::accept) tellOrder(guide, innermost(*step.choice));
    };
    search_.advance(guide, observer);
  }

  bool descend(std::uint64_t index) override {
    Frame<P>& frame = above_.push(search_.model());
    frame.skipTo(index);
    if (applyChoice(search_.model(), frame.applied.emplace(*frame.at))) return true;
    ascend();
    return false;
  }

  void returnToTop() override {
    while (!above_.empty()) ascend();
  }

  std::optional<std::uint64_t> countBelow() override {
    if constexpr (CountsBelow<P>) {
      return search_.model().countBelow();
    } else {
      return std::nullopt;
    }
  }

  void forEachChoice(const std::function<bool(std::uint64_t, bool)>& visit) const override {
    const P& model = search_.model();
    if (!SolutionsExtend<P> && model.isSolution()) return;
    for (Frame<P> frame(model); frame.at != frame.end; ++frame.at) {
      const ChoiceOf<P> choice = *frame.at;
      if (!visit(frame.index++, model.isSafe(choice))) return;
    }
  }

 private:
  using Choice = Innermost<ChoiceOf<P>>;

  void ascend() {
    search_.model().undo(std::as_const(*above_.top().applied));
    above_.pop();
  }

  BACKTRACK_NEVER_INLINE void tellOrder([[maybe_unused]] Guide& guide,
                                        [[maybe_unused]] const Choice& choice) {
    if constexpr (isPlainData<Choice>()) {
      guide.onChoice(lastChoice_ && choice < *lastChoice_);
      lastChoice_.emplace(choice);
    }
  }

  Search<P> search_;
  PinnedStack<Frame<P>> above_;  // the root's ancestors, whose choices the model may refer to
  std::optional<Choice> lastChoice_;
};

}  // namespace backtrack::detail
