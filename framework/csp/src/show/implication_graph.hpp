#pragma once

#include <map>
#include <set>

#include "show/history.hpp"

namespace backtrack::csp::detail {

/// The facts above the root that lead to a conflict. Those of its last level are followed back
/// to the first unique implication point, and on to the decision if that keeps the graph small.
class ImplicationGraph {
 public:
  struct Vertex {
    Atom fact;
    Stamp stamp;
    Facts causes{};
    bool isPastCut = false;
  };

  /// The propagation is a copy, at its conflict, in which this numbers facts as the analysis did.
  /// The clause is empty if none is learnt.
  ImplicationGraph(Propagation& copy, const Facts& clause) : copy_(copy) {
    constexpr std::size_t mostToFollowFurther = 24;
    Facts facts;
    explainConflict(copy, facts);
    clash_ = numbered(facts);
    for (const Atom& fact : clash_) level_ = std::max(level_, stampOf(fact).level);
    for (const Atom& alternative : clause) cut_.push_back(numbered(!alternative));

    follow(clash_, true);
    if (clause.empty()) return;
    for (const Atom& fact : cut_) vertices_.try_emplace(fact, Vertex{fact, stampOf(fact)});
    const auto small = vertices_;
    follow(vertices_.at(cut_[0]).causes = causesOf(cut_[0]), false);
    if (vertices_.size() > mostToFollowFurther) vertices_ = small;
  }

  /// The facts that contradict each other.
  const Facts& clash() const { return clash_; }
  /// The facts that the clause forbids together. The first is the unique implication point.
  const Facts& cut() const { return cut_; }
  Index level() const { return level_; }

  /// Causes come before what they cause.
  std::vector<Vertex> inOrder() const {
    std::vector<Vertex> all;
    for (const auto& [fact, vertex] : vertices_) all.push_back(vertex);
    std::ranges::stable_sort(all, {}, [&](const Vertex& vertex) {
      const TrailedStore& store = copy_.store();
      const Time time = vertex.stamp.time;
      return std::pair(time, rankWithin(store, vertex.fact, store.events()[time]));
    });
    return all;
  }

 private:
  Atom numbered(const Atom& fact) { return copy_.store().atomOf(copy_.store().literalOf(fact)); }
  Stamp stampOf(const Atom& fact) {
    const Literal literal = copy_.store().literalOf(fact);
    return copy_.store().literals().stamp(literal);
  }

  Facts numbered(const Facts& facts) {
    std::set<Atom> kept;
    for (const Atom& fact : facts) {
      if (stampOf(fact).level > 0) kept.insert(numbered(fact));
    }
    return {kept.begin(), kept.end()};
  }

  Facts causesOf(const Atom& fact) {
    Facts causes;
    addCauses(copy_, fact, stampOf(fact).time, causes);
    return numbered(causes);
  }

  void follow(Facts pending, bool isPastCut) {
    while (!pending.empty()) {
      const Atom fact = pending.back();
      pending.pop_back();
      const auto [found, isNew] = vertices_.try_emplace(fact, Vertex{fact, stampOf(fact)});
      Vertex& vertex = found->second;
      if (!isNew || vertex.stamp.level < level_ || (!cut_.empty() && fact == cut_[0])) continue;
      vertex.isPastCut = isPastCut && !cut_.empty();
      vertex.causes = causesOf(fact);
      pending.insert(pending.end(), vertex.causes.begin(), vertex.causes.end());
    }
  }

  Propagation& copy_;
  Facts clash_;
  Facts cut_;
  Index level_ = 0;
  std::map<Atom, Vertex> vertices_;
};

}  // namespace backtrack::csp::detail
