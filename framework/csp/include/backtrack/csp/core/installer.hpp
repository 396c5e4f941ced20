#pragma once

#include <backtrack/csp/core/store.hpp>

namespace backtrack::csp::core {

/// What may happen to a variable.
enum class Change : Index {
  any,
  bounds,
  min,
  max,
  fixed,
  fixedAtOnce,  ///< See Propagator::react.
};

/// What a propagator uses to say when it must run, and to take memory from the store.
class Installer {
 public:
  virtual Store& store() = 0;

  void wakeOn(View x, Change change = Change::any) { subscribe(x, change, 0, 0); }
  void wakeOnBounds(View x) { wakeOn(x, Change::bounds); }

  /// Wakes it when the atom becomes true. The literal is the quickest way to ask about that atom.
  Literal wakeOn(const Atom& atom) { return subscribe(atom, 0, 0); }

  /// The same literal, without the waking.
  virtual Literal literalOf(const Atom& atom) = 0;

  /// Calls Propagator::react with the position, as soon as x is fixed.
  void reactTo(View x, Index position) { subscribe(x, Change::fixedAtOnce, position, 0); }

  /// Scratch for that many marks, all of them set.
  Index addMarks(std::size_t positions) {
    const Index marks = store().addScratch<Word>(wordsFor(positions));
    for (Index word = 0; word < wordsFor(positions); ++word) {
      store().scratch<Word>(marks)[word] =
          lowBits(static_cast<Value>(positions - std::size_t{64} * word));
    }
    return marks;
  }

  /// Wakes it on any change, and sets the position's bit in the scratch at `marks`. Backtracking
  /// may leave a mark that is no longer due.
  void markOnChange(View x, Index marks, Index position) {
    subscribe(x, Change::any, marks + position / 64, static_cast<Value>(bitAt(position % 64)));
  }

  /// These two lower the cell `slack` as the term grows, and wake the propagator once it is less
  /// than the cell after it.
  void takeFromSlack(View x, Value weight, Index slack) {
    subscribe(x, Change::min, slack, weight);
  }
  Literal takeFromSlack(const Atom& atom, Value weight, Index slack) {
    return subscribe(atom, slack, weight);
  }

  /// The members above all come down to these two.
  virtual void subscribe(View x, Change change, Index place, Value amount) = 0;
  virtual Literal subscribe(const Atom& atom, Index place, Value amount) = 0;

 protected:
  ~Installer() = default;
};

}  // namespace backtrack::csp::core
