// The narrowest order is NP-hard to find (it gives the graph's pathwidth), so two heuristics
// compete. Both begin each component of the graph at the first of its items in `starts`.

#include <backtrack/csp/narrow_order.hpp>

#include <backtrack/random.hpp>
#include <limits>
#include <queue>
#include <tuple>

#include "counting/item_graph.hpp"

namespace backtrack::csp::ordering {
namespace {

/// Breadth first, and low degrees first (Cuthill and McKee, 1969). It crosses a grid by diagonals.
Items cuthillMcKee(const Hypergraph& matrix, const ItemGraph& graph, const Items& starts) {
  Items queue;
  std::vector<bool> seen(matrix.items());
  const auto visit = [&](std::uint32_t item) {
    if (!seen[item]) queue.push_back(item);
    seen[item] = true;
  };
  std::size_t head = 0;
  for (const auto start : starts) {
    for (visit(start); head < queue.size(); ++head) {
      const std::size_t known = queue.size();
      for (const auto item : graph.neighbors[queue[head]]) visit(item);
      std::ranges::sort(std::span(queue).subspan(known), {},
                        [&](std::uint32_t item) { return std::pair(graph.degree(item), item); });
    }
  }
  std::erase_if(queue, [&](std::uint32_t item) { return !matrix.primary[item]; });
  return queue;
}

/// Of the primary items in or next to the frontier, always takes the one that widens it least.
class LeastGrowth {
 public:
  /// Ties that go to the oldest item suit grids, and ties that go to the newest suit trees.
  enum Ties { oldest = 1, newest = -1 };

  LeastGrowth(const Hypergraph& matrix, const ItemGraph& graph, Ties ties)
      : matrix_(matrix), graph_(graph), ties_(ties), items_(matrix.items()) {
    for (const auto item : graph.primaries) {
      for (const auto other : graph.neighbors[item]) {
        items_[item].growth += matrix.weights[other];
        ++items_[other].waiting;
      }
    }
  }

  Items order(const Items& starts, LimitChecker& checker) {
    Items taken;
    for (const auto start : starts) {
      for (offer(start); !queue_.empty() && checker.poll() == Status::unfinished;) {
        const auto item = std::get<2>(queue_.top());
        queue_.pop();
        if (std::exchange(items_[item].taken, true)) continue;
        taken.push_back(item);
        take(item);
      }
    }
    return taken;
  }

 private:
  struct Node {
    int growth = 0;   // of the frontier, if this item were taken next
    int arrival = 0;  // in the queue; 0 until then
    int waiting = 0;  // neighbours that are not taken yet
    bool entered = false;
    bool taken = false;
  };
  using Offer = std::tuple<int, int, std::uint32_t>;

  /// Growth only falls, so an item's latest offer leaves the queue before its stale ones.
  void offer(std::uint32_t item) {
    Node& node = items_[item];
    if (node.taken || !matrix_.primary[item]) return;
    if (node.arrival == 0) node.arrival = ++arrivals_;
    queue_.emplace(node.growth, node.arrival * ties_, item);
  }

  void take(std::uint32_t item) {
    enter(item);
    for (const auto other : graph_.neighbors[item]) {
      enter(other);
      // A secondary item leaves the frontier with its last neighbour.
      if (!matrix_.primary[other] && --items_[other].waiting == 1) creditNeighbors(other);
    }
  }

  void enter(std::uint32_t item) {
    if (std::exchange(items_[item].entered, true)) return;
    creditNeighbors(item);
    if (!matrix_.primary[item]) return;
    --items_[item].growth;
    offer(item);
  }

  void creditNeighbors(std::uint32_t item) {
    for (const auto other : graph_.neighbors[item]) {
      items_[other].growth -= matrix_.weights[item];
      offer(other);
    }
  }

  const Hypergraph& matrix_;
  const ItemGraph& graph_;
  Ties ties_;
  std::vector<Node> items_;
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> queue_;
  int arrivals_ = 0;
};

}  // namespace

Items narrowOrder(const Hypergraph& matrix, const Appraise& appraise, double effort,
                  LimitChecker& checker) {
  constexpr int mostRounds = 12;
  std::vector<ItemGraph> graphs(2, ItemGraph(matrix, checker));
  if (!graphs.front().removeHubs()) graphs.pop_back();

  Items best;
  double fewest = std::numeric_limits<double>::infinity();
  const auto consider = [&](Items order, const ItemGraph& graph) {
    if (checker.check() != Status::unfinished) return;
    order.insert(order.end(), graph.hubs.begin(), graph.hubs.end());
    const double subproblems = appraise(order);
    if (subproblems < fewest) std::tie(best, fewest) = std::pair(std::move(order), subproblems);
  };

  Random random(0);
  for (int round = 0; round < mostRounds; ++round) {
    for (const ItemGraph& graph : graphs) {
      if (checker.check() != Status::unfinished) return {};
      // Round 1 starts at a least degree, such as a corner. The others start where a breadth-first
      // walk stops, which is at one end of the graph.
      Items starts = graph.primaries;
      if (round > 1) random.shuffle(starts);
      if (round != 1) {
        starts = cuthillMcKee(matrix, graph, starts);
        std::ranges::reverse(starts);
      }
      consider(cuthillMcKee(matrix, graph, starts), graph);
      for (const auto ties : {LeastGrowth::oldest, LeastGrowth::newest}) {
        // A better order cannot save more than the sweep costs.
        effort = std::min(effort, fewest) - static_cast<double>(matrix.members.size());
        if (effort < 0) return best;
        consider(LeastGrowth(matrix, graph, ties).order(starts, checker), graph);
      }
    }
  }
  return best;
}

}  // namespace backtrack::csp::ordering
