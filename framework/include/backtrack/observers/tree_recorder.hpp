#pragma once

#include <backtrack/detail/remark_json.hpp>
#include <backtrack/detail/shown_step.hpp>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace backtrack {
namespace detail {

struct RecordedNode {
  enum class Kind { inner, solution, deadEnd, rejected, counted };

  std::size_t parent = 0;
  Kind kind = Kind::inner;
  Remark choice{};
  Remark reason{};             // for a rejection or a dead end
  std::string drawing{};       // as JSON
  bool finished = false;       // false on the path where the recording ends
  bool failed = false;         // `apply` returned false
  std::size_t steps = 1;       // of the puzzle, in the choice
  std::string consequences{};  // as members of a JSON object
  std::optional<std::uint64_t> choices{};
  std::optional<std::uint64_t> counted{};
};

/// What holds for a whole recording.
struct RecordedModel {
  bool solutionsExtend = false;
  bool hidSolutions = false;
  std::vector<std::string> advice{};
};

}  // namespace detail

/// An observer that keeps the state-space tree, for `writeDot` and `writeHtml`. It stops recording
/// after `cap` nodes and rejected choices, or sooner once their drawings take 4 kB for each of
/// `cap`. Of a search that runs in rounds it keeps the last. It also keeps scenes, for `writeHtml`.
class TreeRecorder {
 public:
  static constexpr std::size_t defaultCap = 20'000;

  explicit TreeRecorder(std::size_t cap = defaultCap) : cap_(std::max<std::size_t>(cap, 1)) {}

  template <Problem P>
  void operator()(const Step<P>& step) {
    record(detail::ShownStepOf<P>(step));
  }

  void operator()(const Scene& scene) {
    if (scene.kind == Scene::Kind::start) *this = TreeRecorder(cap_);
    cut_ = cut_ || isFull();
    if (!cut_) bytes_ += scenes_.emplace_back(detail::toJson(scene, film_)).size();
  }

  /// Whether the search went on past the recording.
  bool isCut() const { return cut_; }
  std::size_t size() const { return nodes_.size() + scenes_.size(); }

 private:
  using Node = detail::RecordedNode;
  using Kind = Node::Kind;

  /// Drawing each deduction takes time, so it ends after this many cells for each of `cap`.
  static constexpr std::size_t cellsPerNode = 200;

  friend const std::vector<Node>& recordedNodes(const TreeRecorder& tree) { return tree.nodes_; }
  friend const std::vector<std::string>& recordedScenes(const TreeRecorder& tree) {
    return tree.scenes_;
  }
  friend const detail::RecordedModel& recordedModel(const TreeRecorder& tree) {
    return tree.model_;
  }

  BACKTRACK_NEVER_INLINE void record(const detail::ShownStep& step) {
    if (step.event == Event::enter && step.depth == 0) {
      *this = TreeRecorder(cap_);
      add({});
      path_ = {0};
      model_ = {step.solutionsExtend(), false, step.advice()};
    }
    if (cut_) return;
    if (step.depth + 1 != path_.size()) throw std::logic_error("a recording starts at the root");

    Node& node = nodes_[path_.back()];
    const bool isTest = step.event == Event::reject || step.event == Event::accept;
    if (isTest && &node == &nodes_.back()) node.choices = step.choices();
    switch (step.event) {
      case Event::reject:
        add({path_.back(), Kind::rejected, step.choice(), step.whyUnsafe(), "", true});
        break;
      case Event::accept:
        add({.parent = path_.back(), .choice = step.choice(), .steps = step.stepsInChoice()});
        path_.push_back(nodes_.size() - 1);
        break;
      case Event::enter: enter(node, step.drawing(), step.consequences()); break;
      case Event::fail: node.failed = true; break;
      case Event::solution: node.kind = Kind::solution; break;
      case Event::counted:
        node.kind = Kind::counted;
        node.counted = step.counted();
        break;
      case Event::leave:
        if (node.kind == Kind::inner && lastEntered_ == path_.back()) node.kind = Kind::deadEnd;
        node.finished = true;
        path_.pop_back();
        model_.hidSolutions = step.hidSolutions();
        break;
    }
  }

  void enter(Node& node, const detail::Drawing& drawing, const Consequences& consequences) {
    node.drawing = detail::toJson(drawing);
    node.consequences = detail::toJsonMembers(consequences, film_, cellsPerNode * cap_);
    if (!consequences.failure.empty()) node.reason = {consequences.failure.back().text};
    bytes_ += node.drawing.size() + node.consequences.size();
    lastEntered_ = path_.back();
  }

  bool isFull() const {
    return size() == cap_ || bytes_ / 4096 > cap_ || film_.cellsDrawn() / 4096 > cap_;
  }

  void add(Node node) {
    cut_ = isFull();
    if (!cut_) nodes_.push_back(std::move(node));
  }

  std::size_t cap_;
  detail::RecordedModel model_;
  std::vector<Node> nodes_;          // in the order of the search
  std::vector<std::string> scenes_;  // as JSON
  detail::Film film_;
  std::vector<std::size_t> path_;
  std::size_t lastEntered_ = 0;
  std::size_t bytes_ = 0;
  bool cut_ = false;
};

}  // namespace backtrack
