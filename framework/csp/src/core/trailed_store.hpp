#pragma once

#include <backtrack/csp/core/store.hpp>

namespace backtrack::csp::detail {

/// The store as a search sees it: with its trail, which it can read and go back along.
class TrailedStore : public Store {
 public:
  /// It starts with the variable `zero`.
  TrailedStore() { addVariables({ValueSet(0, 0)}); }

  // These two are for the root.

  /// Takes the domains of all the variables, none of them empty, and adds those that are new.
  void addVariables(std::vector<ValueSet> all);
  /// Keeps only these values. It gives false if there are none.
  bool confine(VarId x, const ValueSet& values);

  Index variables() const { return static_cast<Index>(domains_.size()); }

  /// What follows is deduced by this propagator, or for this kind of Reason.
  void setSource(std::int32_t source) { source_ = source; }
  const Conflict& conflict() const { return conflict_; }

  const Literals& literals() const { return literals_; }
  /// Numbers the atom if need be.
  Literal literalOf(const Atom& atom);
  /// Takes back the numbers from `size` on. No clause and no reason may still use them.
  void forgetLiterals(Index size);

  void pushLevel();
  void popTo(Index level);
  /// Where a level, from 1, starts on the two trails.
  Index firstEventOf(Index level) const { return levels_[level - 1].events; }
  Index firstLiteralOf(Index level) const { return levels_[level - 1].literals; }

  const Stack<Event>& events() const { return events_; }
  /// When an atom that holds now came to hold.
  Stamp stampOf(const Atom& atom) const;

  /// Whether this is the first event of its variable that has not been processed. If so, all
  /// of them count as processed from now on.
  bool markProcessed(Time time) {
    Time& unprocessed = domains_[events_[time].fact.var].unprocessed;
    if (unprocessed != time) return false;
    unprocessed = -1;
    return true;
  }

  /// Gives every change an event of its own, as explanations need.
  void keepReasons(bool keeps = true) { keepsReasons_ = keeps; }
  /// While bounds creep, their histories are linked so that they can be crossed quickly.
  void setCreeping(bool creeps) { isCreeping_ = creeps; }
  /// The root is never undone, and its facts need no reasons. All its events have been processed.
  void clearRootTrail();
  Index timesCleared() const { return timesCleared_; }

  std::uint64_t work() const { return work_; }
  void watchLimits(LimitChecker* checker) { checker_ = checker; }

  /// Makes room for a search that does not allocate.
  void reserve();

 private:
  Index timesCleared_ = 0;
};

}  // namespace backtrack::csp::detail
