#pragma once

// A frontier decides which routes `shortest` keeps, and which it extends next.

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <tuple>
#include <vector>

namespace backtrack::detail {

template <class Cost>
struct OpenRoute {
  std::uint32_t number = 0;
  std::size_t depth = 0;  // in steps
  Cost cost{};
  std::uint32_t key = 0;
};

/// Breadth first. The first route to a key is the shortest, and routes are extended in the order
/// of their numbers, so the queue is two counters.
class FirstInFirstOut {
 public:
  using Cost = std::uint64_t;
  static constexpr bool firstRouteIsBest = true;

  static bool improves(std::uint32_t /*key*/, bool isNew, Cost /*cost*/) { return isNew; }
  void push(const OpenRoute<Cost>& /*route*/) { ++pushed_; }

  std::optional<OpenRoute<Cost>> pop() {
    if (popped_ == pushed_) return std::nullopt;
    if (popped_ == layerEnd_) {
      layerEnd_ = pushed_;
      ++layer_;
    }
    return OpenRoute<Cost>{popped_++, layer_, layer_};
  }

  static bool isOutdated(const OpenRoute<Cost>& /*route*/) { return false; }
  static std::size_t bytes() { return 0; }

 private:
  std::uint32_t pushed_ = 0;
  std::uint32_t popped_ = 0;
  std::uint32_t layerEnd_ = 1;
  std::size_t layer_ = 0;
};

/// Dijkstra's algorithm, or with estimates A*. A key is opened again if a cheaper route to it turns
/// up, which a heuristic that is a lower bound but not consistent can cause.
template <class CostType, class Estimate>
class CheapestFirst {
 public:
  using Cost = CostType;
  static constexpr bool firstRouteIsBest = false;

  bool improves(std::uint32_t key, bool isNew, Cost cost) {
    if (isNew) leastCosts_.push_back(cost);
    if (!isNew && cost >= leastCosts_[key]) return false;
    leastCosts_[key] = cost;
    return true;
  }

  /// `estimate` is the route's cost and the least that is still to come.
  void push(const OpenRoute<Cost>& route, Estimate estimate) {
    heap_.push_back({estimate, route});
    std::push_heap(heap_.begin(), heap_.end());
  }

  std::optional<OpenRoute<Cost>> pop() {
    if (heap_.empty()) return std::nullopt;
    std::pop_heap(heap_.begin(), heap_.end());
    const OpenRoute<Cost> route = heap_.back().route;
    heap_.pop_back();
    return route;
  }

  bool isOutdated(const OpenRoute<Cost>& route) const {
    return route.cost > leastCosts_[route.key];
  }

  /// While the heap grows, its old memory is there too.
  std::size_t bytes() const {
    return leastCosts_.size() * sizeof(Cost) + 2 * heap_.size() * sizeof(Entry);
  }

 private:
  struct Entry {
    /// "Comes later". On a tie, the route that has come further is nearer to its goal.
    bool operator<(const Entry& other) const {
      return std::tie(estimate, other.route.cost, route.number) >
             std::tie(other.estimate, route.cost, other.route.number);
    }

    Estimate estimate;
    OpenRoute<Cost> route;
  };

  std::deque<Cost> leastCosts_;  // of each key
  std::vector<Entry> heap_;
};

}  // namespace backtrack::detail
