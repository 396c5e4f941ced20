#pragma once

// `tabulate` with a key. Dynamic programming is two adaptors on the one loop: the first counts
// each subproblem once, and the second uses those counts to go straight to one solution.

#include <algorithm>
#include <backtrack/adaptor.hpp>
#include <backtrack/count.hpp>
#include <backtrack/detail/tables/count_table.hpp>
#include <backtrack/memory_cap.hpp>
#include <optional>
#include <vector>

namespace backtrack::detail {

struct CycleOfKeys {};

/// Makes a dead end of each node whose count is known, and adds that count to its parent's.
template <MergeableProblem P, NodeFunction<P> KeyOf, Count Number>
class Memoizing : public Adaptor<P&> {
 public:
  Memoizing(P& model, CountTable<P, KeyOf, Number>& table, std::uint64_t mostSolutions)
      : Adaptor<P&>(model), table_(&table), rootIsLeaf_(isLeafSolution(model)) {
    if (mostSolutions != unlimited) wanted_ = clampedCount<Number>(mostSolutions);
    open(table.keys.insert(model, 0).first, 0);
  }

  bool isSolution() const { return rootIsLeaf_; }  // `apply` deals with all other leaves

  bool apply(const ChoiceOf<P>& choice) {
    const P& model = this->adapted();
    const std::size_t depth = path_.back().depth + stepsOfChoice(model, choice);
    if (!Adaptor<P&>::apply(choice)) {
      outcome_ = Event::fail;
      return false;
    }
    if (isLeafSolution(model)) {
      outcome_ = Event::solution;
      add(Number(1));
    } else if (const auto [number, isNew] = table_->keys.insert(model, depth); isNew) {
      open(number, depth);
    } else {
      const Number& known = table_->counts[number];
      if (!(known < pending_) && isOpen(number)) throw CycleOfKeys{};
      outcome_ = Event::counted;
      if constexpr (LimitsDepth<P>) depthOfRepeat_ = depth;
      add(known);
    }
    return outcome_ == Event::enter;
  }

  void undo(const ChoiceOf<P>& choice) {
    if (std::exchange(outcome_, Event::enter) == Event::enter) {
      const Number& below = close();
      exact_ &= addExactly(path_.back().count, below);
    }
    Adaptor<P&>::undo(choice);
  }

  Consequences consequences() const {
    Consequences all = consequencesOf(this->adapted());
    if (outcome_ == Event::enter) {
      all.subproblem = path_.back().number + 1;
    } else if (outcome_ == Event::counted) {
      const std::uint32_t number = *table_->keys.find(this->adapted(), depthOfRepeat_);
      all.subproblem = number + 1;
      all.solutionsBelow = printing::concat(table_->counts[number]);
    }
    return all;
  }

  /// To the engine a solution and a repeat are dead ends. An observer is told what they are.
  template <Observer<Memoizing> O>
  void retell(const Step<Memoizing>& step, O& observer) const {
    const auto tell = [&](Event event) {
      observer(Step<Memoizing>{event, *this, step.depth, step.choice});
    };
    tell(step.event == Event::fail ? outcome_ : step.event);
    const bool isOpened = step.event == Event::enter && outcome_ == Event::enter;
    if (SolutionsExtend<P> && isOpened && Adaptor<P&>::isSolution()) tell(Event::solution);
  }

  /// Stores the count of the deepest open node, and gives it.
  const Number& close() {
    Number& stored = table_->counts[path_.back().number] = std::move(path_.back().count);
    countBytes_ += sizeof(Number) + digits_.bytesOf(stored);
    path_.pop_back();
    return stored;
  }

  bool isExact() const { return exact_; }
  bool hasEnough() const { return wanted_ && !(found_ < *wanted_); }

  std::size_t bytes() const { return table_->keys.bytes() + countBytes_; }

 private:
  struct Node {
    std::uint32_t number;
    std::size_t depth;
    Number count;
  };

  void open(std::uint32_t number, std::size_t depth) {
    outcome_ = Event::enter;
    table_->counts.push_back(pending_);
    path_.push_back({number, depth, Number(0)});
    if (rootIsLeaf_ || (SolutionsExtend<P> && Adaptor<P&>::isSolution())) add(Number(1));
  }

  /// Keys are numbered as they are met, so the numbers rise along the path.
  bool isOpen(std::uint32_t number) const {
    return std::ranges::binary_search(path_, number, {}, &Node::number);
  }

  void add(const Number& solutions) {
    exact_ &= addExactly(path_.back().count, solutions);
    if (wanted_) addExactly(found_, solutions);
  }

  CountTable<P, KeyOf, Number>* table_;
  bool rootIsLeaf_;
  std::vector<Node> path_;  // the open nodes
  // The table's count for an open node. A smaller one rules out a cycle without a look at the path.
  Number pending_ = clampedCount<Number>(unlimited);
  Event outcome_ = Event::enter;   // of the last `apply`, where `enter` means an open node
  std::size_t depthOfRepeat_ = 0;  // where that is a part of the key
  bool exact_ = true;
  std::optional<Number> wanted_;
  Number found_{0};
  DigitBytes<Number> digits_;
  std::size_t countBytes_ = 0;
};

/// Goes down to the solution at an index, and steps over each child that has too few solutions.
/// Then it refuses every choice, so the engine takes the model back to the root.
template <MergeableProblem P, NodeFunction<P> KeyOf, Count Number>
class Selecting : public Adaptor<P&> {
 public:
  Selecting(P& model, const CountTable<P, KeyOf, Number>& table, Number index,
            std::optional<StateOf<P>>& found)
      : Adaptor<P&>(model), table_(&table), index_(std::move(index)), found_(&found) {
    enter();
  }

  bool isSafe(const ChoiceOf<P>& choice) const { return !*found_ && Adaptor<P&>::isSafe(choice); }

  bool apply(const ChoiceOf<P>& choice) {
    const P& model = this->adapted();
    const std::size_t depth = depth_ + stepsOfChoice(model, choice);
    if (!Adaptor<P&>::apply(choice)) return false;
    if (!isLeafSolution(model)) {
      const auto number = table_->keys.find(model, depth);
      if (!number) throw ModelError("nodes with equal keys have different subtrees", {});
      if (const Number& below = table_->counts[*number]; !(index_ < below)) {
        index_ -= below;
        return false;
      }
      depth_ = depth;
    }
    enter();
    return !*found_;
  }

 private:
  void enter() {
    if (!Adaptor<P&>::isSolution()) return;
    if (index_ < Number(1)) {
      found_->emplace(Adaptor<P&>::state());
    } else {
      index_ -= Number(1);
    }
  }

  const CountTable<P, KeyOf, Number>* table_;
  Number index_;
  std::optional<StateOf<P>>* found_;
  std::size_t depth_ = 0;
};

template <MergeableProblem P, NodeFunction<P> KeyOf, Count Number>
class Subproblems {
 public:
  Subproblems(P&& model, KeyOf keyOf)
      : model_(std::move(model)), table_{{model_, std::move(keyOf)}} {}

  /// The value is empty if the count does not fit in a Number.
  template <Observer<Memoizing<P, KeyOf, Number>>... Observers>
  Result<std::optional<Number>> fill(const Limits& limits, MemoryCap cap, Observers&... observers) {
    using Model = Memoizing<P, KeyOf, Number>;
    Search<Model> search(Model(model_, table_, limits.solutions));
    Model& memo = search.model();
    const auto bytes = [&] { return memo.bytes(); };
    FillBrake<decltype(bytes)> brake{{limits, cap, bytes}, memo};
    auto observer = [&]([[maybe_unused]] const Step<Model>& step) {
      (memo.retell(step, observers), ...);
    };
    try {
      search.advance(brake, observer);
    } catch (const CycleOfKeys&) {
      throw ModelError("the keys form a cycle: the node at path " + toString(search.indices()) +
                           " has the key of a node above it",
                       search.indices());
    }
    Status status = search.exhausted() ? Status::exhausted : brake.status();
    if (memo.hasEnough()) {
      status = Status::solutionLimit;
    } else if (status != Status::exhausted) {
      return {Number(0), status, search.stats()};
    }
    search.seek({});  // which closes the open nodes with their counts so far
    const Number& total = memo.close();
    if (status == Status::exhausted && memo.isExact()) {
      const std::uint64_t nodes = std::min<std::uint64_t>(256 + search.stats().nodes / 64, 10'000);
      spotCheck(model_, table_, {.nodes = nodes, .time = limits.time / 8, .stop = limits.stop});
    }
    return {memo.isExact() ? std::optional(total) : std::nullopt, status, search.stats()};
  }

  StateOf<P> at(Number index) {
    std::optional<StateOf<P>> found;
    backtrack::count(Selecting<P, KeyOf, Number>(model_, table_, std::move(index), found));
    if (!found) throw ModelError("nodes with equal keys have different subtrees", {});
    return std::move(*found);
  }

 private:
  template <class Bytes>
  struct FillBrake : MemoryBrake<P, Bytes> {
    bool mayEnter(std::size_t depth, std::uint64_t index, const Stats& stats) {
      return !memo.hasEnough() && MemoryBrake<P, Bytes>::mayEnter(depth, index, stats);
    }
    const Memoizing<P, KeyOf, Number>& memo;
  };

  P model_;
  CountTable<P, KeyOf, Number> table_;
};

}  // namespace backtrack::detail
