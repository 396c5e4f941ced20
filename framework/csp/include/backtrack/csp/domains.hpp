#pragma once

#include <backtrack/csp/core/store.hpp>
#include <backtrack/csp/fact.hpp>
#include <initializer_list>
#include <ranges>
#include <span>

namespace backtrack::csp {
namespace detail {

class FunctionPropagator;

/// Finds a variable's position in a list by its key, with open addressing.
class Positions {
 public:
  explicit Positions(const std::vector<Var>& variables);

  /// Throws ModelError for a variable that is not in the list.
  core::Index operator[](std::uint64_t key) const {
    for (std::size_t place = homeOf(key); slots_[place].key != 0; ++place) {
      if (slots_[place].key == key) return slots_[place].position;
    }
    refuse(key);
  }

 private:
  struct Slot {
    std::uint64_t key = 0;
    core::Index position = 0;
  };

  std::size_t homeOf(std::uint64_t key) const { return key * 0x9E3779B97F4A7C15 >> shift_; }
  [[noreturn]] static void refuse(std::uint64_t key);

  int shift_;
  std::vector<Slot> slots_;  // with room at the end, so that no run of them wraps around
};

}  // namespace detail

template <class Range>
concept FactRange =
    std::ranges::input_range<Range> && std::same_as<std::ranges::range_value_t<Range>, Fact>;

/// What a propagator's function reads and narrows: the values that its variables have left.
class Domains {
 public:
  Domains(const Domains&) = delete;

  std::int64_t min(const Var& x) const { return store_.min(viewOf(x.key())); }
  std::int64_t max(const Var& x) const { return store_.max(viewOf(x.key())); }
  bool isFixed(const Var& x) const { return store_.isFixed(viewOf(x.key())); }
  bool contains(const Var& x, std::int64_t value) const { return !holds(notEqualTo(x, value)); }
  /// Whether all the values that are left make it true.
  bool holds(const Fact& fact) const { return store_.holds(atomOf(fact)); }

  /// Makes the fact true. If it cannot be, this gives false, and so should the function.
  bool post(const Fact& fact) { return isAlive_ = isAlive_ && store_.post(atomOf(fact)); }

  /// The same, because of these facts. Each of them holds already.
  template <FactRange Reasons = std::initializer_list<Fact>>
  bool post(const Fact& fact, Reasons&& reasons) {
    const core::Atom atom = atomOf(fact);
    return isAlive_ = isAlive_ && (store_.holds(atom) || store_.post(atom, tagFor(reasons)));
  }

  /// Gives false, for the function to return: no solution has all these facts.
  template <FactRange Reasons = std::initializer_list<Fact>>
  bool fail(Reasons&& reasons) {
    return isAlive_ = isAlive_ && store_.fail(tagFor(reasons));
  }

 private:
  friend detail::FunctionPropagator;

  Domains(core::Store& store, const detail::Positions& positions, std::span<const core::View> views)
      : store_(store), positions_(positions), views_(views) {}

  core::View viewOf(std::uint64_t key) const { return views_[positions_[key]]; }

  /// No view is negated.
  core::Atom atomOf(const Fact& fact) const {
    const core::View x = viewOf(fact.key());
    return {x.var, fact.relation(), core::clamped(core::Wide{fact.value()} - x.offset)};
  }

  template <FactRange Reasons>
  core::Index tagFor(Reasons& reasons) {
    const auto checked = [this](const Fact& reason) {
      const core::Atom atom = atomOf(reason);
      if (!store_.holds(atom)) refuseReason(reason);
      return atom;
    };
    return store_.tagFor(std::ranges::ref_view(reasons) | std::views::transform(checked));
  }

  [[noreturn]] static void refuseReason(const Fact& reason);

  core::Store& store_;
  const detail::Positions& positions_;
  std::span<const core::View> views_;
  bool isAlive_ = true;
};

}  // namespace backtrack::csp
