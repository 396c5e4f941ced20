#pragma once

#include <backtrack/csp/core/propagator.hpp>
#include <backtrack/model_error.hpp>

namespace backtrack::csp::core {

/// Runs a propagator wherever an atom holds, so that it need not know of conditions. It also
/// checks that each reason is true, since learning would go astray on one that is not.
class Enforced final : public Propagator {
 public:
  /// It wakes the propagator once any of the operands is fixed, whatever that listens to.
  Enforced(std::unique_ptr<Propagator> inner, const Atom& when, std::vector<View> operands = {})
      : inner_(std::move(inner)), operands_(std::move(operands)), condition_(when) {}

  Schedule install(Installer& installer) override {
    Recorder recorder(installer, *this);
    Schedule schedule = inner_->install(recorder);
    // Whatever it listens to, it must see a full assignment, and have every operand in its scope.
    std::ranges::sort(recorder.subscribed);
    for (const View x : std::exchange(operands_, {})) {
      if (!std::ranges::binary_search(recorder.subscribed, x.var))
        installer.wakeOn(x, Change::fixed);
    }
    when_ = installer.wakeOn(condition_);
    isOn_ = installer.store().addCells(1, 0);
    // The first priority may run ahead of the reactions that are due, which `switchOn` repeats.
    schedule.priority = std::max(schedule.priority, Priority::second);
    return schedule;
  }

  Outcome propagate(Store& store) const override {
    if (!store.isTrue(when_)) return store.isFalse(when_) ? Outcome::entailed : Outcome::fixpoint;
    store.fail();  // in case the propagator fails without a word; any word replaces this one
    if (store.cell(isOn_) == 0 && !switchOn(store)) return Outcome::failed;
    return inner_->propagate(store);
  }

  bool react(Store& store, Index position) const override {
    store.fail();
    return store.cell(isOn_) == 0 || inner_->react(store, position);
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    const std::size_t first = facts.size();
    inner_->explain(past, inference, facts);
    for (const Atom& fact : std::span(facts).subspan(first)) {
      if (!past.holds(fact))
        throw ModelError("a propagator gave a reason that did not hold at its deduction", {});
    }
    facts.push_back(condition_);
  }

  std::optional<LinearRule> linearRule(const Store& store, Index tag) const override {
    std::optional<LinearRule> rule = inner_->linearRule(store, tag);
    if (rule) rule->conditions.push_back(condition_);
    return rule;
  }

  HasResidue addResidue(Store& store, Residue& residue) const override {
    return condition_ == always ? inner_->addResidue(store, residue) : HasResidue::no;
  }

  std::vector<std::vector<VarId>> neighbourhoods(const Store& store) const override {
    return inner_->neighbourhoods(store);
  }

 private:
  struct Mark {
    Index word;
    Word bit;
  };

  /// Passes the subscriptions on, and notes those that the propagator must catch up with.
  struct Recorder final : Installer {
    Recorder(Installer& installer, Enforced& enforced) : next(installer), owner(enforced) {}

    Store& store() override { return next.store(); }

    Literal literalOf(const Atom& atom) override { return next.literalOf(atom); }
    void subscribe(View x, Change change, Index place, Value amount) override {
      if (change == Change::fixedAtOnce) owner.reactions_.emplace_back(x, place);
      if (change == Change::any && amount != 0)
        owner.marks_.push_back({place, static_cast<Word>(amount)});
      if (change != Change::min && change != Change::max) subscribed.push_back(x.var);
      next.subscribe(x, change, place, amount);
    }

    Literal subscribe(const Atom& atom, Index place, Value amount) override {
      return next.subscribe(atom, place, amount);
    }

    Installer& next;
    Enforced& owner;
    std::vector<VarId> subscribed;  // those that wake it, or that it reacts to, once they are fixed
  };

  /// Tells the propagator of all that happened while the condition was open.
  bool switchOn(Store& store) const {
    store.setCell(isOn_, 1);
    for (const auto [word, bit] : marks_) *store.scratch<Word>(word) |= bit;
    std::vector<Index> fixed;  // listed first, since what a reaction fixes is reported as usual
    for (const auto& [x, position] : reactions_) {
      if (store.isFixed(x)) fixed.push_back(position);
    }
    return std::ranges::all_of(fixed,
                               [&](Index position) { return inner_->react(store, position); });
  }

  std::unique_ptr<Propagator> inner_;
  std::vector<View> operands_;  // until it is installed
  Atom condition_;
  Literal when_;
  Index isOn_ = 0;  // a cell
  std::vector<Mark> marks_;
  std::vector<std::pair<View, Index>> reactions_;
};

}  // namespace backtrack::csp::core
