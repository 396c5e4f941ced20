#pragma once

#include <backtrack/set_bits.hpp>

#include "schedules/task.hpp"

namespace backtrack::csp::core {

/// An atom for each two tasks says that the first ends before the second starts. A search that
/// branches on these and learns about them need not try times one by one.
class Precedences final : public Propagator {
 public:
  /// `before[i * tasks + j]` is about the tasks i and j, and is a Boolean's atom or `never`.
  Precedences(std::vector<Task> tasks, Facts before)
      : tasks_(std::move(tasks)), atoms_(std::move(before)) {}

  Schedule install(Installer& installer) override {
    marks_ = installer.addMarks(size());
    for (Index task = 0; task < size(); ++task) {
      installer.markOnChange(tasks_[task].start, marks_, task);
      if (tasks_[task].end.var != tasks_[task].start.var)
        installer.markOnChange(tasks_[task].end, marks_, task);
    }
    for (Index pair = 0; pair < atoms_.size(); ++pair) {
      before_.push_back(installer.literalOf(atoms_[pair]));
      const bool isSecondUse = pair / size() > pair % size() &&
                               atoms_[pair] == !atoms_[pairOf(pair % size(), pair / size())];
      if (!isSecondUse) installer.markOnChange({atoms_[pair].var}, marks_, pair / size());
    }
    return {Priority::first, 4, 1};
  }

  Outcome propagate(Store& store) const override {
    Word* const marks = store.scratch<Word>(marks_);
    for (Index word = 0; word < wordsFor(size()); ++word) {
      for (const Index bit : setBits(std::exchange(marks[word], 0))) {
        if (!revise(store, 64 * word + bit)) return Outcome::failed;
      }
    }
    return Outcome::narrowed;
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    const Index pair = inference.tag / rules;
    const View end = tasks_[pair / size()].end;
    const View start = tasks_[pair % size()].start;
    switch (static_cast<Rule>(inference.tag % rules)) {
      case Rule::pushes:
        facts.insert(facts.end(), {atoms_[pair], end.atLeast(start.fromVar(inference.needed))});
        break;
      case Rule::pulls:
        facts.insert(facts.end(), {atoms_[pair], start.atMost(end.fromVar(inference.needed))});
        break;
      case Rule::cannotFit:
        facts.insert(facts.end(),
                     {end.atLeast(past.max(start) + 1), start.atMost(past.max(start))});
    }
  }

  std::optional<LinearRule> linearRule(const Store& /*store*/, Index tag) const override {
    if (static_cast<Rule>(tag % rules) == Rule::cannotFit) return std::nullopt;
    const Index pair = tag / rules;
    return LinearRule{
        difference(tasks_[pair / size()].end, tasks_[pair % size()].start), false, {atoms_[pair]}};
  }

  std::vector<std::vector<VarId>> neighbourhoods(const Store& /*store*/) const override {
    std::vector<std::vector<VarId>> groups;
    for (Index pair = 0; pair < atoms_.size(); ++pair) {
      if (atoms_[pair].var == zero || atoms_[pair].relation != Relation::atLeast) continue;
      groups.push_back(
          {atoms_[pair].var, tasks_[pair / size()].start.var, tasks_[pair % size()].start.var});
    }
    return groups;
  }

 private:
  enum class Rule : Index { pushes, pulls, cannotFit };
  static constexpr Index rules = 3;

  Index size() const { return static_cast<Index>(tasks_.size()); }
  Index pairOf(Index first, Index second) const { return first * size() + second; }
  static Index tagOf(Rule rule, Index pair) { return rules * pair + static_cast<Index>(rule); }

  bool revise(Store& store, Index task) const {
    store.addWork(size());
    for (Index other = 0; other < size(); ++other) {
      if (!revisePair(store, task, other) || !revisePair(store, other, task)) return false;
    }
    return true;
  }

  bool revisePair(Store& store, Index first, Index second) const {
    const Index pair = pairOf(first, second);
    if (store.isFalse(before_[pair])) return true;
    const View& end = tasks_[first].end;
    const View& start = tasks_[second].start;
    const Value earliest = store.min(end);
    const Value latest = store.max(start);
    if (!store.isTrue(before_[pair]))
      return earliest <= latest || store.post(!before_[pair], tagOf(Rule::cannotFit, pair));
    return (store.min(start) >= earliest ||
            store.post(start.atLeast(earliest), tagOf(Rule::pushes, pair))) &&
           (store.max(end) <= latest || store.post(end.atMost(latest), tagOf(Rule::pulls, pair)));
  }

  std::vector<Task> tasks_;
  Facts atoms_;
  std::vector<Literal> before_;
  Index marks_ = 0;  // scratch: the tasks that have changed
};

}  // namespace backtrack::csp::core
