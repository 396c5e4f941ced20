#include <backtrack/csp/constraints.hpp>
#include <backtrack/csp/core.hpp>
#include <backtrack/set_bits.hpp>

#include "constraints/all_different.hpp"

namespace backtrack::csp::core {
namespace {

/// `forward[i] == j` exactly when `backward[j] == i`. The two are of one size, and in range.
class InversePropagator final : public Propagator {
 public:
  InversePropagator(std::vector<View> forward, const std::vector<View>& backward)
      : size_(static_cast<Index>(forward.size())), views_(std::move(forward)) {
    views_.insert(views_.end(), backward.begin(), backward.end());
  }

  Schedule install(Installer& installer) override {
    marks_ = installer.addMarks(views_.size());
    told_ = installer.store().addCells(views_.size() * wordsFor(size_), 0);
    for (Index position = 0; position < views_.size(); ++position) {
      installer.markOnChange(views_[position], marks_, position);
    }
    return {Priority::second, size_, 1};
  }

  Outcome propagate(Store& store) const override {
    Word* const marks = store.scratch<Word>(marks_);
    for (Index word = 0; word < wordsFor(views_.size()); ++word) {
      for (const Index bit : setBits(std::exchange(marks[word], 0))) {
        if (!passOn(store, 64 * word + bit)) return Outcome::failed;
      }
    }
    return Outcome::narrowed;
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    const Index position = inference.tag;
    if (inference.fact.relation == Relation::equal) {
      return past.addDomain(views_[position], facts);
    }
    const Value value = views_[position].fromVar(inference.needed);
    facts.push_back(partner(position, value).differs(position % size_));
  }

  HasResidue addResidue(Store& /*store*/, Residue& /*residue*/) const override {
    return HasResidue::alwaysEmpty;
  }

 private:
  const View& partner(Index position, Value value) const {
    return views_[(position < size_ ? size_ : 0) + value];
  }

  /// A removal is tagged with the view that loses the value, and an assignment with its cause.
  bool passOn(Store& store, Index position) const {
    const View x = views_[position];
    const Value self = position % size_;
    if (store.isFixed(x) && !store.post(partner(position, store.min(x)).equals(self), position)) {
      return false;
    }
    for (Index word = 0; word < wordsFor(size_); ++word) {
      const Value from = 64 * Value{word};
      const Index cell = told_ + position * wordsFor(size_) + word;
      const Word lost = ~store.window(x, from) & lowBits(size_ - from);
      for (const int bit : setBits(lost & ~store.bitsIn(cell))) {
        const View& other = partner(position, from + bit);
        if (!store.post(other.differs(self), static_cast<Index>(&other - views_.data())))
          return false;
      }
      store.setBitsIn(cell, lost);
    }
    return true;
  }

  Index size_;
  std::vector<View> views_;  // forward, then backward
  Index marks_ = 0;
  Index told_ = 0;  // cells: the losses of each view that the other side knows of
};

/// The operands are the forward list, and then the backward one.
class Inverse final : public Constraint {
 public:
  explicit Inverse(std::size_t size) : size_(static_cast<Value>(size)) {}

  std::string_view name() const override { return "inverse"; }

  std::string fault(std::span<const Bounds> operands) const override {
    return std::ssize(operands) == 2 * size_ ? "" : "the two lists of inverse differ in length";
  }

  bool holds(std::span<const Value> operands) const override {
    return std::ranges::all_of(std::views::iota(Value{0}, size_), [&](Value index) {
      const Value target = operands[index];
      return target >= 0 && target < size_ && operands[size_ + target] == index;
    });
  }

  void post(Builder& builder, Operands operands) const override {
    const std::vector<View>& both = operands.numbers;
    confineToIndices(builder, both, size_);
    builder.add<InversePropagator>(std::vector(both.begin(), both.begin() + size_),
                                   std::vector(both.begin() + size_, both.end()));
  }

  std::optional<Condition> decompose(Builder& builder,
                                     const std::vector<Expr>& operands) const override {
    const std::vector<Expr> backward(operands.begin() + size_, operands.end());
    std::vector<Condition> parts;
    for (Value index = 0; index < size_; ++index) {
      builder.checkLimits();
      parts.push_back(element(backward, operands[index]) == index);
    }
    return allOf(parts);
  }

  std::optional<std::vector<Value>> parameters() const override { return std::vector<Value>(); }

 private:
  Value size_;
};

}  // namespace
}  // namespace backtrack::csp::core

namespace backtrack::csp {

Condition inverse(const List<Expr>& forward, const List<Expr>& backward) {
  std::vector<Expr> operands = forward.items();
  operands.insert(operands.end(), backward.items().begin(), backward.items().end());
  return core::conditionOf(std::make_shared<core::Inverse>(forward.items().size()),
                           std::move(operands));
}

}  // namespace backtrack::csp
