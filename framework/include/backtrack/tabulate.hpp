#pragma once

// Counting, indexing and sampling, with each distinct subproblem solved once.

#include <backtrack/check_key.hpp>
#include <backtrack/detail/tables/bookmarks.hpp>
#include <backtrack/detail/tables/subproblems.hpp>
#include <functional>
#include <memory>
#include <mutex>
#include <stdexcept>

namespace backtrack {
namespace detail {

template <class T, class P>
concept TableOptionOrObserver = TableOption<T> || Observer<std::remove_reference_t<T>, P>;

template <class Option, class P>
void tellIfObserver(Option& option, const Step<P>& step) {
  if constexpr (!TableOption<Option>) option(step);
}

}  // namespace detail

/// The solutions of a model, counted. Copies share one table, which any thread may read.
template <class State, detail::Count Number = std::uint64_t>
class Tabulation {
 public:
  /// `tabulate` calls this.
  template <class Table, class... Observers>
  Tabulation(std::shared_ptr<Table> table, const Limits& limits, MemoryCap cap,
             Observers&... observers)
      : result_(table->fill(limits, cap, observers...)) {
    if (result_.status == Status::solutionLimit) {
      result_.value = detail::clampedCount<Number>(limits.solutions);
    } else if (result_.status != Status::exhausted) {
      return;  // and the table's memory is given back
    }
    // The table's one model walks to the solution.
    at_ = [table, mutex = std::make_shared<std::mutex>()](const Number& index) {
      const std::lock_guard lock(*mutex);
      return table->at(index);
    };
  }

  /// `exhausted`, or the limit that stopped the count. At `solutionLimit` the solutions are the
  /// first so many. At any other, `count`, `at` and `sample` throw std::runtime_error.
  Status status() const { return result_.status; }
  /// A node that is met again counts, and its subtree does not. `solutions` stops at 2^64 - 1.
  Stats stats() const {
    Stats stats{result_.stats.nodes, result_.stats.tests, unlimited};
    if constexpr (requires { static_cast<std::uint64_t>(*result_.value); }) {
      if (result_.value && !(detail::clampedCount<Number>(unlimited) < *result_.value)) {
        stats.solutions = static_cast<std::uint64_t>(*result_.value);
      }
    }
    return stats;
  }

  /// Throws std::overflow_error if the count does not fit in a Number.
  Number count() const {
    expectAnswer();
    if (!result_.value) {
      throw std::overflow_error(printing::concat("the count does not fit in ",
                                                 std::numeric_limits<Number>::digits, " bits"));
    }
    return *result_.value;
  }

  /// What `solutions(model)` gives at this index, from 0. Past the end it throws std::out_of_range.
  State at(const Number& index) const {
    expectAnswer();
    // A count that did not fit is greater than all these.
    const bool known = index < result_.value.value_or(std::numeric_limits<Number>::max());
    if (index < Number(0) || !known) throw std::out_of_range("there is no solution at that index");
    return at_(index);
  }

  /// Each solution is exactly as likely as any other. With none it throws std::out_of_range.
  template <class Generator>
    requires detail::BitSource<std::remove_reference_t<Generator>>
  State sample(Generator&& random) const {
    const Number total = count();
    if (total < Number(1)) throw std::out_of_range("there is no solution to sample");
    return at_(detail::uniformBelow(total, random));
  }

 private:
  void expectAnswer() const {
    if (at_) return;
    throw std::runtime_error(printing::concat("tabulate has no answer: ", toString(status())));
  }

  Result<std::optional<Number>> result_;
  std::function<State(const Number&)> at_;
};

/// Counts the solutions. Nodes with equal `key(model)` must have equal subtrees, and only the
/// first of them is searched. The options are Limits, a stop token, a MemoryCap and observers.
template <detail::Count Number = std::uint64_t, detail::MergeableProblem P, class KeyOf,
          class... Options>
  requires NodeFunction<KeyOf, P> &&
           (detail::TableOptionOrObserver<Options, detail::Memoizing<P, KeyOf, Number>> && ...)
Tabulation<StateOf<P>, Number> tabulate(P model, KeyOf key, Options&&... options) {
  if constexpr (Adaptor<P>::isChecked && std::copy_constructible<P>) {
    const Limits limits = detail::limitsOf(options...);
    checkKey(model, key, {.nodes = 10'000, .time = limits.time / 2, .stop = limits.stop});
  }
  const auto table =
      std::make_shared<detail::Subproblems<P, KeyOf, Number>>(std::move(model), std::move(key));
  const MemoryCap cap = detail::findOption<MemoryCap>(options...).value_or(MemoryCap{});
  if constexpr ((detail::TableOption<Options> && ...)) {
    return {table, detail::limitsOf(options...), cap};
  } else {
    auto tellAll = [&](const auto& step) { (detail::tellIfObserver(options, step), ...); };
    return {table, detail::limitsOf(options...), cap, tellAll};
  }
}

/// Without a key nothing is merged, but the solutions can still be indexed and sampled.
template <detail::Count Number = std::uint64_t, detail::MergeableProblem P,
          detail::TableOption... Options>
Tabulation<StateOf<P>, Number> tabulate(P model, const Options&... options) {
  return {std::make_shared<detail::Bookmarks<P, Number>>(std::move(model)),
          detail::limitsOf(options...),
          detail::findOption<MemoryCap>(options...).value_or(MemoryCap{})};
}

}  // namespace backtrack
