#pragma once

#include <backtrack/set_bits.hpp>

#include "counting/factor.hpp"

namespace backtrack::csp::detail {

/// Writes the key of a node at which all the variables before some place in the order are fixed.
///
/// It has that place; the domains after it that are not as at the root; and the residue of each
/// factor that has variables on both sides. Of a factor without one, it has the values before the
/// place. So its length goes by the frontier, and not by the size of the model.
class KeyWriter {
 public:
  KeyWriter(std::vector<Factor> factors, std::vector<VarId> order, Index variables)
      : factors_(std::move(factors)), order_(std::move(order)), places_(variables) {
    for (Index place = 0; place < order_.size(); ++place) places_[order_[place]] = place;
    std::vector<Span> spans;
    std::vector<Span> memories(order_.size());
    for (Index index = 0; index < factors_.size(); ++index) {
      const Factor& factor = factors_[index];
      const auto [first, last] = std::ranges::minmax(
          factor.scope | std::views::transform([&](VarId x) { return places_[x]; }));
      if (factor.hasResidue == HasResidue::yes) spans.push_back({first, last, index});
      if (factor.hasResidue != HasResidue::no) continue;
      for (const VarId x : factor.scope) {
        Span& memory = memories[places_[x]];
        memory = {places_[x], std::max(memory.last, last), x};
      }
    }
    spanning_ = Spans(spans, order_.size());
    remembered_ = Spans(memories, order_.size());
  }

  const std::vector<VarId>& order() const { return order_; }
  Index placeOf(VarId x) const { return places_[x]; }

  /// `changed` has a bit for each place whose variable is not as at the root, and none from `end`
  /// on.
  void write(std::string& key, Store& store, Index place, std::span<const Word> changed,
             Index end) const {
    key.clear();
    Residue out(key);
    out.add(place);
    Index previous = place;
    for (Index word = place / 64; word < wordsFor(end); ++word) {
      for (const Index bit : setBits(changed[word] & ~lowBits(place - Value{64} * word))) {
        out.add(64 * word + bit - std::exchange(previous, 64 * word + bit));
        addDomain(store, order_[previous], out);
      }
    }
    out.endList();
    remembered_.forEachAt(place, [&](VarId x) { out.add(store.minOf(x)); });
    spanning_.forEachAt(place, [&](Index index) {
      const Factor& factor = factors_[index];
      if (factor.propagator != nullptr) {
        factor.propagator->addResidue(store, out);
      } else if (std::ranges::none_of(factor.clause,
                                      [&](Literal one) { return store.isTrue(one); })) {
        out.add(0);
      }
      out.endList();
    });
  }

 private:
  /// Something that matters at the places after `first`, up to `last`.
  struct Span {
    Index first = 0;
    Index last = 0;
    Index what = 0;
  };

  /// Finds the spans over a place. Each is listed once for every block of places that it touches.
  class Spans {
   public:
    Spans() = default;
    Spans(const std::vector<Span>& spans, std::size_t places)
        : block_(static_cast<Index>(places / 4096 + 1)) {
      for (const Span& span : spans) {
        if (span.first == span.last) continue;
        for (Index block = (span.first + 1) / block_; block <= span.last / block_; ++block)
          byBlock_.add(block, span);
      }
      byBlock_.seal(places / block_ + 1);
    }

    template <std::invocable<Index> Visit>
    void forEachAt(Index place, Visit visit) const {
      for (const Span& span : byBlock_[place / block_]) {
        if (span.first < place && place <= span.last) visit(span.what);
      }
    }

   private:
    Index block_ = 1;
    Groups<Span> byBlock_;
  };

  static void addDomain(const Store& store, VarId x, Residue& out) {
    if (store.isSmall(x)) return out.add(static_cast<Value>(store.extent(x).bits));
    const ValueSet values = store.valuesOf(x);
    for (const auto [first, last] : values.runs()) {
      out.add(first);
      out.add(last);
    }
    out.endList();
  }

  std::vector<Factor> factors_;
  std::vector<VarId> order_;
  std::vector<Index> places_;
  Spans spanning_;    // factors
  Spans remembered_;  // variables
};

}  // namespace backtrack::csp::detail
