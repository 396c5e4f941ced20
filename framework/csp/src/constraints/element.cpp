#include "constraints/element.hpp"

#include <array>

#include "constraints/equal.hpp"
#include "constraints/maximum.hpp"

namespace backtrack::csp::core {
namespace {

/// `entries[index] == result`. The index is in range, and no view is negated. It reasons on the
/// result's values while that is narrow, and otherwise on its bounds.
class ElementPropagator final : public Propagator {
 public:
  ElementPropagator(std::vector<View> entries, View index, View result)
      : entries_(std::move(entries)), index_(index), result_(result) {}

  Schedule install(Installer& installer) override {
    const Store& store = installer.store();
    store.forEachValue(index_,
                       [&](Value place) { installer.wakeOn(entries_[place], Change::any); });
    installer.wakeOn(index_, Change::any);
    installer.wakeOn(result_, Change::any);
    return {Priority::second, store.sizeOf(index_.var)};
  }

  Outcome propagate(Store& store) const override {
    const bool narrow = width(store.min(result_), store.max(result_)) < 64 * narrowWords;
    if (!store.isFixed(index_) && !keepSupported(store, narrow)) return Outcome::failed;
    if (store.isFixed(index_)) {
      const View entry = entries_[store.min(index_)];
      if (!keepValuesOf(store, result_, entry, ontoResult) ||
          !keepValuesOf(store, entry, result_, ontoEntry)) {
        return Outcome::failed;
      }
      if (store.isFixed(result_)) return Outcome::entailed;
    }
    return narrow ? Outcome::fixpoint : Outcome::narrowed;
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    if (inference.tag == ontoIndex) {
      return explainDisjoint(past, entries_[index_.fromVar(inference.needed)], result_, facts);
    }
    if (inference.tag == ontoEntry) {
      const Value place = past.min(index_);
      facts.insert(facts.end(),
                   {index_.equals(place), mirrored(inference, entries_[place], result_)});
      return;
    }
    // Each entry agreed with the fact, or the index could not reach it.
    const auto agreement = [&](Value place) {
      return mirrored(inference, result_, entries_[place]);
    };
    past.forEachValue(index_, [&](Value place) { facts.push_back(agreement(place)); });
    const Past start = past.start();
    Value below = -1;
    Value above = std::ssize(entries_);
    start.forEachValue(index_, [&](Value place) {
      if (past.contains(index_, place) || start.holds(agreement(place))) return;
      if (!past.isSmall(index_.var) && place < past.min(index_)) {
        below = place;
      } else if (!past.isSmall(index_.var) && place > past.max(index_)) {
        above = std::min(above, place);
      } else {
        facts.push_back(past.isFixed(index_) ? index_.equals(past.min(index_))
                                             : index_.differs(place));
      }
    });
    facts.insert(facts.end(), {index_.atLeast(below + 1), index_.atMost(above - 1)});
  }

  std::optional<LinearRule> linearRule(const Store& store, Index tag) const override {
    if (tag == ontoIndex || !store.isFixed(index_)) return std::nullopt;
    const Value place = store.min(index_);
    return LinearRule{difference(entries_[place], result_), true, {index_.equals(place)}};
  }

 private:
  enum Tag : Index { ontoIndex, ontoResult, ontoEntry };
  static constexpr Word narrowWords = 16;
  using Bits = std::array<Word, narrowWords>;

  /// Drops the places whose entry cannot be the result, and the results that no entry can be.
  bool keepSupported(Store& store, bool narrow) const {
    const Value base = store.min(result_);
    const Value top = store.max(result_);
    const Value words = narrow ? (top - base) / 64 + 1 : 0;
    Bits wanted;
    Bits supported;
    for (Value word = 0; word < words; ++word) {
      wanted[word] = store.window(result_, base + 64 * word);
      supported[word] = 0;
    }
    const auto overlaps = [&](View entry, Value first, Value last) {
      if (!narrow) return !store.isFixed(entry) || store.contains(result_, first);
      Word any = 0;
      for (Value word = (first - base) / 64; word <= (last - base) / 64; ++word) {
        const Word common = store.window(entry, base + 64 * word) & wanted[word];
        supported[word] |= common;
        any |= common;
      }
      return any != 0;
    };

    Value least = valueLimit;
    Value most = -valueLimit;
    const bool someEntryFits = store.everyValue(index_, [&](Value place) {
      const View entry = entries_[place];
      const Value first = std::max(store.min(entry), base);
      const Value last = std::min(store.max(entry), top);
      if (first > last || !overlaps(entry, first, last)) {
        return store.post(index_.differs(place), ontoIndex);
      }
      least = std::min(least, first);
      most = std::max(most, last);
      return true;
    });
    if (!someEntryFits || !store.post(result_.atLeast(least), ontoResult) ||
        !store.post(result_.atMost(most), ontoResult)) {
      return false;
    }
    for (Value word = 0; word < words; ++word) {
      if (!store.removeAll(result_, base + 64 * word, ~supported[word], ontoResult)) return false;
    }
    return true;
  }

  std::vector<View> entries_;
  View index_;
  View result_;
};

/// The index is the last operand.
class Element final : public Function {
 public:
  std::string_view name() const override { return "element"; }

  std::optional<Wide> valueOf(std::span<const Value> operands) const override {
    const Value index = operands.back();
    if (index < 0 || index >= std::ssize(operands) - 1) return std::nullopt;
    return operands[index];
  }

  Bounds boundsOf(std::span<const Bounds> operands) const override {
    const auto entries = operands.first(operands.size() - 1);
    if (entries.empty()) return {0, 0};
    return {std::ranges::min(entries, {}, &Bounds::min).min,
            std::ranges::max(entries, {}, &Bounds::max).max};
  }

  bool mayBeUndefined(std::span<const Bounds> operands) const override {
    return operands.back().min < 0 || operands.back().max >= std::ssize(operands) - 1;
  }

  bool takesNegatedViews() const override { return false; }

  View post(Builder& builder, std::vector<View> entries, Call& call) const override {
    View index = entries.back();
    entries.pop_back();
    const Value last = std::ssize(entries) - 1;
    call.definedIf(index.atLeast(0));
    call.definedIf(index.atMost(last));
    if (entries.empty()) return {};
    if (builder.min(index) < 0 || builder.max(index) > last)
      index = clampedView(builder, index, 0, last);
    const View result = call.result();
    postElement(builder, std::move(entries), index, result);
    return result;
  }
};

}  // namespace

void postElement(Builder& builder, std::vector<View> entries, View index, View result) {
  if (std::ranges::all_of(entries, [&](View x) { return builder.isFixed(x); })) {
    std::vector<Value> values;
    for (const View x : entries) values.push_back(builder.min(x));
    builder.restrict(result, std::move(values));
  }
  builder.add<ElementPropagator>(std::move(entries), index, result);
}

}  // namespace backtrack::csp::core

namespace backtrack::csp {

Expr element(const List<Expr>& entries, const Expr& index) {
  static const core::Element function;
  std::vector<Expr> operands = entries.items();
  operands.push_back(index);
  return core::expressionOf(function, std::move(operands));
}

}  // namespace backtrack::csp
