#pragma once

#include <backtrack/csp/detail/containers.hpp>
#include <backtrack/csp/detail/event.hpp>
#include <vector>

namespace backtrack::csp::detail {

/// When a literal became true.
struct Stamp {
  Time time = -1;
  Index level = 0;
};

/// The atoms that have a number, and their truth, which the store keeps in step with the domains.
/// Only `x = v` and `x <= v` are numbered, and only once a clause or a propagator needs them.
class Literals {
  enum class Truth : std::uint8_t { open, yes, no };

 public:
  /// For a loop that must keep them in a register. It lasts until the next literal is numbered.
  class Truths {
   public:
    explicit Truths(const Truth* all) : all_(all) {}
    bool isTrue(Literal literal) const { return all_[literal.code] == Truth::yes; }
    bool isFalse(Literal literal) const { return all_[literal.code] == Truth::no; }

   private:
    const Truth* all_;
  };
  Truths truths() const { return Truths(truth_.data()); }

  Literals();
  void resize(std::size_t variables);

  bool isTrue(Literal literal) const { return truth_[literal.code] == Truth::yes; }
  bool isFalse(Literal literal) const { return truth_[literal.code] == Truth::no; }
  bool isOpen(Literal literal) const { return truth_[literal.code] == Truth::open; }
  Stamp stamp(Literal literal) const { return stamps_[literal.id()]; }
  Atom atom(Literal literal) const {
    return literal.isNegation() ? !atoms_[literal.id()] : atoms_[literal.id()];
  }
  VarId var(Literal literal) const { return atoms_[literal.id()].var; }

  /// How many atoms have a number.
  Index size() const { return static_cast<Index>(atoms_.size()); }
  /// The true literals, in the order in which they were assigned.
  const Stack<Literal>& trail() const { return trail_; }

  /// The literal of an atom on a small variable, whose `span` values start at `base`; or on a
  /// larger one. A new literal is open.
  Literal ofSmall(const Atom& atom, Value base, Index span);
  Literal ofLarge(const Atom& atom);

  void assign(Literal literal, Stamp stamp) {
    truth_[literal.code] = Truth::yes;
    truth_[(!literal).code] = Truth::no;
    stamps_[literal.id()] = stamp;
    trail_.push(literal);
  }

  /// These assign the literals that a change of domain has decided.
  void updateSmall(VarId x, Value base, const Extent& before, const Extent& after, Stamp stamp);
  void updateLarge(VarId x, const Extent& before, const Extent& after, Stamp stamp);
  void updateHoles(VarId x, Value first, Value last, Stamp stamp);

  /// Opens the literals above `level`, none of which is before `mark` on the trail.
  void backtrack(Index level, Index mark);
  /// All that are true count as true from the start.
  void holdFromTheStart();

  /// Takes back the numbers from `size` on.
  void truncate(Index size);

 private:
  /// Which values of a small variable have literals, and where those are in `slots_`.
  struct Small {
    Word equal = 0;
    Word atMost = 0;
    Index slots = 0;
  };

  struct Numbered {
    Value value;
    Literal literal;
  };

  Literal number(const Atom& atom);
  static Index listOf(VarId x, Relation relation) {
    return 2 * x + (relation == Relation::atMost ? 1 : 0);
  }
  void assignBetween(Index list, Value first, Value last, bool truth, Stamp stamp);

  std::vector<Atom> atoms_;
  std::vector<Truth> truth_;
  std::vector<Stamp> stamps_;
  Stack<Literal> trail_;

  std::vector<Small> small_;
  std::vector<Literal> slots_;  // for each value, `x = v` and then `x <= v`
  Lists<Numbered> large_;       // sorted by value
};

}  // namespace backtrack::csp::detail
