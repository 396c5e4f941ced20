#pragma once

// Listing and counting on a large grid.
//
// The plain search is quick from one solution to its neighbours, but can spend hours in a subtree
// that has none. Learning finds or refutes a subtree at once, but lists slowly. So the plain search
// does the listing, and where it stalls, learning says which subtrees to skip. Those hold no
// solution, so the solutions and their order do not depend on when, or on which thread, it is
// asked.

#include <algorithm>
#include <backtrack/count.hpp>
#include <backtrack/problems/sudoku.hpp>
#include <backtrack/problems/sudoku/learning.hpp>
#include <chrono>
#include <optional>
#include <span>
#include <vector>

namespace backtrack::commands {

/// The nodes that the plain search gets to find a solution before learning helps.
inline constexpr std::uint64_t nodesBeforeLearning = 5000;

class LearningSudoku {
 public:
  /// Learning keeps to `limits`. The search asks it after `patience` nodes with no solution, which
  /// by default take about as long as a question.
  LearningSudoku(const sudoku::Grid& puzzle, Limits limits,
                 std::uint64_t patience = 4 * nodesBeforeLearning)
      : plain_(puzzle), puzzle_(puzzle), limits_(std::move(limits)), patience_(patience) {
    if (count(plain_, limitsFor(1, std::min(patience, nodesBeforeLearning))).status !=
        Status::nodeLimit)
      return;
    // Even the first solution is out of the plain search's reach, so it is led to one.
    ask(0, unlimited);
    if (!known_.empty()) guide_ = known_.front().cells;
  }

  const sudoku::Grid& state() const { return plain_.state(); }
  bool isSolution() const { return plain_.isSolution(); }
  bool isSafe(Sudoku::Choice choice) const { return plain_.isSafe(choice); }

  std::vector<Sudoku::Choice> choices() const {
    std::vector<Sudoku::Choice> offered = plain_.choices();
    if (guide_.empty() || offered.size() < 2) return offered;
    const auto guided = std::ranges::find(offered, guide_[offered[0].cell], &Sudoku::Choice::value);
    if (guided != offered.end()) std::rotate(offered.begin(), guided, guided + 1);
    return offered;
  }

  bool apply(Sudoku::Choice choice) {
    path_.push_back(choice);
    narrowKnown(choice);
    if (!plain_.apply(choice)) return false;
    if (plain_.isSolution()) {
      fruitful_ = path_.size();
      barren_ = 0;
      setbacks_ = 0;
      return true;
    }
    if (!settled_ && ++barren_ > (patience_ << setbacks_)) consultLearning();
    return !settled_ || agreeing_.back() > 0;
  }

  void undo(Sudoku::Choice choice) {
    plain_.undo(choice);
    path_.pop_back();
    agreeing_.pop_back();
    fruitful_ = std::min(fruitful_, path_.size());
    if (settled_ > path_.size()) settled_.reset();
  }

 private:
  /// Learning lists a subtree with fewer solutions than this, which settles all of it in one go.
  static constexpr std::uint64_t fewSolutions = 128;

  /// Asks about the path's nodes from the top down, since the highest dead one saves the most.
  void consultLearning() {
    barren_ = 0;
    while (!settled_) {
      std::size_t depth = fruitful_ + 1;
      while (depth <= path_.size() && agreeing_[depth] > 0) ++depth;
      if (depth > path_.size()) return;
      // A budget keeps one thread from holding up the end of a search that others have finished.
      if (!ask(depth, patience_ << (2 * setbacks_))) {
        setbacks_ = std::min(setbacks_ + 1, mostSetbacks);
        return;
      }
    }
  }

  /// Looks for solutions below the path's node at that depth. False if a limit left it in doubt.
  bool ask(std::size_t depth, std::uint64_t decisions) {
    sudoku::Grid grid = puzzle_;
    for (const auto [cell, value] : std::span(path_).first(depth))
      grid.cells[cell] = static_cast<std::uint8_t>(value);
    const auto wanted = std::clamp<std::uint64_t>(limits_.solutions, 1, fewSolutions);
    auto found = sudoku::solveByLearning(grid, limitsFor(wanted, decisions));
    if (found.status == Status::exhausted) settled_ = depth;
    if (!settled_ && found.value.empty()) return false;
    known_ = std::move(found.value);
    agreeing_ = {known_.size()};
    for (const Sudoku::Choice choice : path_) narrowKnown(choice);
    return true;
  }

  void narrowKnown(Sudoku::Choice choice) {
    const auto candidates = std::span(known_).first(agreeing_.back());
    const auto others = std::ranges::partition(candidates, [&](const sudoku::Grid& solution) {
      return solution.cells[choice.cell] == choice.value;
    });
    agreeing_.push_back(candidates.size() - others.size());
  }

  Limits limitsFor(std::uint64_t solutions, std::uint64_t nodes) const {
    Limits rest{solutions, std::min(nodes, limits_.nodes), limits_.time, limits_.stop};
    if (rest.time != Seconds::max()) rest.time -= std::chrono::steady_clock::now() - start_;
    return rest;
  }

  static constexpr int mostSetbacks = 16;  // so that the budget cannot overflow

  Sudoku plain_;
  sudoku::Grid puzzle_;
  Limits limits_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::uint64_t patience_;
  std::vector<std::uint8_t> guide_;  // a solution whose values are tried first, if one was needed
  std::vector<Sudoku::Choice> path_;

  std::vector<sudoku::Grid> known_;       // the solutions that learning found last
  std::vector<std::size_t> agreeing_{0};  // at each depth, so many at their front fit the path
  std::optional<std::size_t> settled_;    // the path's node at this depth has no others below it
  std::size_t fruitful_ = 0;  // down to this depth, the path's nodes have had a solution
  std::uint64_t barren_ = 0;  // nodes since the last solution or question
  int setbacks_ = 0;          // questions that ran out of budget since that solution
};

}  // namespace backtrack::commands
