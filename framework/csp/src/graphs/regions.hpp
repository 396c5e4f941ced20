#pragma once

#include "graphs/adjacency.hpp"

namespace backtrack::csp::core {

/// Each node's size is that of its region. Other propagators make the sizes of joined nodes equal.
///
/// A *part* is what a node reaches over the edges that are joined so far. It sets a least size, and
/// must have room to grow to that. Its reasons are as large as a region, so they are stated at
/// once.
class Regions final : public Propagator {
 public:
  /// A part's room also depends on changes far from it. Only the whole graph's check sees those.
  enum class Scope { changedParts, wholeGraph };

  /// A view of `joined` is 1 or 0.
  Regions(Adjacency graph, std::vector<View> joined, std::vector<View> sizes, Scope scope)
      : graph_(std::move(graph)),
        edges_(std::move(joined)),
        sizes_(std::move(sizes)),
        scope_(scope) {}

  Schedule install(Installer& installer) override {
    marks_ = installer.addMarks(graph_.nodes());
    for (Index node = 0; node < graph_.nodes(); ++node)
      installer.markOnChange(sizes_[node], marks_, node);
    for (Index edge = 0; edge < graph_.edges(); ++edge) {
      joined_.push_back(installer.literalOf(edges_[edge].atLeast(1)));
      installer.markOnChange(edges_[edge], marks_, graph_.ends(edge).first);
      installer.markOnChange(edges_[edge], marks_, graph_.ends(edge).second);
    }
    numbers_ = installer.store().addScratch<Index>(std::size_t{3} * graph_.nodes());
    if (scope_ == Scope::changedParts) return {Priority::second, 32, 1};
    return {Priority::last, std::size_t{2} * graph_.edges(), 1};
  }

  Outcome propagate(Store& store) const override {
    Word* const marks = store.scratch<Word>(marks_);
    for (Index word = 0; word < wordsFor(graph_.nodes()); ++word) {
      if (scope_ == Scope::wholeGraph) marks[word] = lowBits(graph_.nodes() - Value{64} * word);
    }
    for (Index word = 0; word < wordsFor(graph_.nodes()); ++word) {
      while (marks[word] != 0) {
        Flood part(*this, store, 0);
        part.spreadOverJoined(64 * word + lowestBit(marks[word]));
        for (const Index node : part.nodes()) marks[node / 64] &= ~bitAt(node % 64);
        if (!checkEdges(store, part) || !checkRoom(store, part)) return Outcome::failed;
      }
    }
    return Outcome::narrowed;
  }

  /// For each part that may still grow: its nodes with an open edge, its count, and a fixed size.
  HasResidue addResidue(Store& store, Residue& residue) const override {
    const auto isOpen = [&](Adjacency::Arc arc) { return store.isOpen(joined_[arc.edge()]); };
    const auto isOnRim = [&](Index node) { return std::ranges::any_of(graph_.arcs(node), isOpen); };
    for (Index node = 0; node < graph_.nodes(); ++node) {
      if (!isOnRim(node)) continue;
      Flood part(*this, store, 0);
      part.spreadOverJoined(node);
      residue.add(std::ranges::min(part.nodes() | std::views::filter(isOnRim)));
      residue.add(part.size());
      residue.add(store.isFixed(sizes_[node]) ? store.min(sizes_[node]) : 0);
    }
    return HasResidue::yes;
  }

  std::vector<std::vector<VarId>> neighbourhoods(const Store& /*store*/) const override {
    std::vector<std::vector<VarId>> groups(graph_.nodes());
    for (Index node = 0; node < graph_.nodes(); ++node) groups[node].push_back(sizes_[node].var);
    for (Index arc = 0; arc < 2 * graph_.edges(); ++arc)
      groups[graph_.from(arc)].push_back(edges_[arc / 2].var);
    return groups;
  }

 private:
  /// A set of nodes in the order of a breadth-first search. Two can be held at once, if they are
  /// disjoint.
  class Flood {
   public:
    Flood(const Regions& owner, Store& store, Index which)
        : owner_(owner),
          store_(store),
          arcInto_(store.scratch<Index>(owner.numbers_)),
          nodes_(arcInto_ + (std::size_t{1} + which) * owner.graph_.nodes()) {}
    Flood(const Flood&) = delete;
    ~Flood() {
      for (const Index node : nodes()) arcInto_[node] = 0;
      store_.addWork(size_);
    }

    std::span<const Index> nodes() const { return {nodes_, size_}; }
    Value size() const { return size_; }
    /// Whether either flood has it.
    bool has(Index node) const { return arcInto_[node] != 0; }
    void add(Index node, Index arc) { arcInto_[nodes_[size_++] = node] = arc + 1; }

    void spreadOverJoined(Index start, Value most = valueLimit) {
      add(start, 0);
      for (Index head = 0; head < size_ && size() < most; ++head) {
        for (const Adjacency::Arc arc : owner_.graph_.arcs(nodes_[head])) {
          if (!has(arc.to) && store_.isTrue(owner_.joined_[arc.edge()])) add(arc.to, arc.number);
        }
      }
    }

    /// Adds the edges that join its first so many nodes.
    void addTree(Value count, Facts& facts) const {
      for (const Index node : nodes().first(count).subspan(1))
        facts.push_back(store_.atomOf(owner_.joined_[(arcInto_[node] - 1) / 2]));
    }

   private:
    const Regions& owner_;
    Store& store_;
    Index* arcInto_;  // for each node that it has, one more than the arc; else 0
    Index* nodes_;
    Index size_ = 0;
  };

  /// The size is at least the part's. An edge is off if it would make too much, and on if it is
  /// the only way to grow.
  bool checkEdges(Store& store, const Flood& part) const {
    const View size = sizes_[part.nodes().front()];
    if (store.min(size) < part.size()) {
      const Value count = std::min(part.size(), store.max(size) + 1);
      Facts reasons;
      part.addTree(count, reasons);
      if (!store.post(size.atLeast(count), store.tagFor(reasons))) return false;
    }
    Index exits = 0;
    Literal lastExit;
    for (const Index node : part.nodes()) {
      for (const Adjacency::Arc arc : graph_.arcs(node)) {
        if (part.has(arc.to) || store.isFalse(joined_[arc.edge()])) continue;
        if (!checkMerger(store, part, arc)) return false;
        if (store.isFalse(joined_[arc.edge()])) continue;
        ++exits;
        lastExit = joined_[arc.edge()];
      }
    }
    if (exits > 1 || (exits == 1 && store.min(size) == part.size())) return true;
    const Atom fits = size.atMost(part.size());
    if (exits == 0 ? store.holds(fits) : store.isTrue(lastExit)) return true;
    Facts reasons = rimOf(store, part);
    if (exits == 0) return store.post(fits, store.tagFor(reasons));
    reasons.push_back(!fits);
    return store.post(lastExit, store.tagFor(reasons));
  }

  bool checkMerger(Store& store, const Flood& part, Adjacency::Arc arc) const {
    const View size = std::ranges::min({sizes_[part.nodes().front()], sizes_[arc.to]}, {},
                                       [&](View x) { return store.max(x); });
    const Value tooMany = store.max(size) + 1;
    if (tooMany > graph_.nodes()) return true;
    Flood other(*this, store, 1);
    other.spreadOverJoined(arc.to, tooMany - part.size());
    if (part.size() + other.size() < tooMany) return true;
    Facts reasons{size.atMost(tooMany - 1)};
    part.addTree(part.size(), reasons);
    other.addTree(std::max<Value>(tooMany - part.size(), 1), reasons);
    return store.post(!joined_[arc.edge()], store.tagFor(reasons));
  }

  /// The part spreads over the nodes that could have its least size. If they are too few, it
  /// cannot have that size. A node that it must pass to reach enough has that size too.
  bool checkRoom(Store& store, Flood& room) const {
    const View size = sizes_[room.nodes().front()];
    const Value wanted = store.min(size);
    const Value first = room.size();
    if (first >= wanted) return true;
    // Whether a farther cut node is found depends on the order, so the plain search goes without.
    const Value lastCut = scope_ == Scope::wholeGraph ? first : wanted;
    for (Value spread = 0; spread < room.size() && spread < wanted; ++spread) {
      const Index node = room.nodes()[spread];
      const bool isCutNode = spread >= first && spread <= lastCut && spread + 1 == room.size();
      if (isCutNode && store.isFixed(size) && !store.holds(sizes_[node].equals(wanted))) {
        Facts reasons = obstaclesTo(store, room, spread, wanted);
        reasons.push_back(size.equals(wanted));
        return store.post(sizes_[node].equals(wanted), store.tagFor(reasons));
      }
      for (const Adjacency::Arc arc : graph_.arcs(node)) {
        if (!room.has(arc.to) && !store.isFalse(joined_[arc.edge()]) &&
            store.contains(sizes_[arc.to], wanted)) {
          room.add(arc.to, arc.number);
        }
      }
    }
    if (room.size() >= wanted) return true;
    const Facts reasons = obstaclesTo(store, room, room.size(), wanted);
    const auto isHole = [](const Atom& fact) { return fact.relation == Relation::notEqual; };
    return store.post(
        std::ranges::any_of(reasons, isHole) ? size.differs(wanted) : size.atMost(wanted - 1),
        store.tagFor(reasons));
  }

  Facts rimOf(const Store& store, const Flood& part) const {
    Facts facts;
    for (const Index node : part.nodes()) {
      for (const Adjacency::Arc arc : graph_.arcs(node)) {
        if (!part.has(arc.to) && store.isFalse(joined_[arc.edge()]))
          facts.push_back(store.atomOf(!joined_[arc.edge()]));
      }
    }
    return facts;
  }

  /// What keeps a region of that size from going beyond the room, from its first so many nodes.
  Facts obstaclesTo(const Store& store, const Flood& room, Value count, Value wanted) const {
    Facts facts;
    for (const Index node : room.nodes().first(count)) {
      for (const Adjacency::Arc arc : graph_.arcs(node)) {
        const View size = sizes_[arc.to];
        if (room.has(arc.to)) continue;
        if (store.isFalse(joined_[arc.edge()])) {
          facts.push_back(edges_[arc.edge()].atMost(0));
        } else {
          facts.push_back(store.max(size) < wanted ? size.atMost(wanted - 1)
                                                   : size.differs(wanted));
        }
      }
    }
    return facts;
  }

  Adjacency graph_;
  std::vector<View> edges_;
  std::vector<View> sizes_;
  Scope scope_;
  std::vector<Literal> joined_;
  Index marks_ = 0;  // scratch: the nodes whose parts are to be checked
  Index numbers_ = 0;
};

}  // namespace backtrack::csp::core
