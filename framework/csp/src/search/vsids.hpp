#pragma once

#include <backtrack/csp/detail/literals.hpp>
#include <optional>
#include <vector>

namespace backtrack::csp::detail {

/// Branches on the literal that recent conflicts met most (VSIDS), with the truth value that it
/// had in the target, or else last had (Pipatsrisawat and Darwiche, 2007).
class Vsids {
 public:
  void bump(Literal literal) {
    if (literal.id() >= entries_.size()) entries_.resize(literal.id() + 1);
    Entry& entry = entries_[literal.id()];
    entry.score += increment_;
    if (entry.place != absent) rise(entry.place);
  }

  /// Ends a conflict. Later ones count for more.
  void decay() {
    // A short memory finds solutions sooner, and a long one suits a long proof.
    increment_ /= 1 - leastDecay - earlyDecay * youth / (youth + ++conflicts_);
    constexpr double large = 1e100;
    if (increment_ < large) return;
    for (Entry& entry : entries_) entry.score /= large;
    increment_ /= large;
  }

  /// Is told of each true literal that is opened.
  void release(Literal literal) {
    if (literal.id() >= entries_.size()) return;
    Entry& entry = entries_[literal.id()];
    entry.phase = literal;
    if (entry.place != absent || entry.score == 0) return;
    heap_.push_back(literal.id());
    rise(static_cast<Index>(heap_.size() - 1));
  }

  /// Nothing, if no open literal has been in a conflict.
  std::optional<Literal> choose(const Literals& literals) {
    while (!heap_.empty() && !literals.isOpen({2 * heap_[0]})) popTop();
    if (heap_.empty()) return std::nullopt;
    const Entry& top = entries_[heap_[0]];
    return top.target != trueLiteral && aimsAtTarget_ ? top.target : top.phase;
  }

  /// Is told of the literals that held without a conflict. The longest such list is the target
  /// (Biere and Fleury, 2020).
  void offerTarget(std::span<const Literal> literals) {
    if (literals.size() <= targetSize_) return;
    targetSize_ = literals.size();
    for (const Literal literal : literals) {
      if (literal.id() < entries_.size()) entries_[literal.id()].target = literal;
    }
  }
  /// A target helps to find a solution, and hinders a proof that there is none.
  void resetTarget(bool aimsAtIt) {
    targetSize_ = 0;
    aimsAtTarget_ = aimsAtIt;
  }

 private:
  static constexpr double leastDecay = 0.005;
  static constexpr double earlyDecay = 0.05;
  static constexpr double youth = 10'000;
  static constexpr Index absent = ~Index{0};

  struct Entry {
    double score = 0;
    Index place = absent;  // in the heap
    Literal phase;
    Literal target = trueLiteral;
  };

  double scoreAt(Index place) const { return entries_[heap_[place]].score; }

  void put(Index place, Index id) {
    heap_[place] = id;
    entries_[id].place = place;
  }

  void rise(Index place) {
    const Index id = heap_[place];
    for (; place > 0 && scoreAt((place - 1) / 2) < entries_[id].score; place = (place - 1) / 2) {
      put(place, heap_[(place - 1) / 2]);
    }
    put(place, id);
  }

  void popTop() {
    entries_[heap_[0]].place = absent;
    const Index id = heap_.back();
    heap_.pop_back();
    if (heap_.empty()) return;
    Index place = 0;
    for (Index child = 1; child < heap_.size(); child = 2 * place + 1) {
      if (child + 1 < heap_.size() && scoreAt(child + 1) > scoreAt(child)) ++child;
      if (scoreAt(child) <= entries_[id].score) break;
      put(std::exchange(place, child), heap_[child]);
    }
    put(place, id);
  }

  std::vector<Entry> entries_;
  std::vector<Index> heap_;
  double increment_ = 1;
  double conflicts_ = 0;
  std::size_t targetSize_ = 0;
  bool aimsAtTarget_ = true;
};

}  // namespace backtrack::csp::detail
