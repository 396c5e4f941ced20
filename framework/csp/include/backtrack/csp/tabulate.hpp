#pragma once

// Counting, indexing and sampling a model's solutions without listing them.

#include <backtrack/csp/detail/merging_trial.hpp>
#include <backtrack/csp/options.hpp>
#include <backtrack/deadline.hpp>
#include <backtrack/tabulate.hpp>

namespace backtrack::csp {

template <class T>
concept TableOption = detail::timesGiven<T, Limits, StopToken, MemoryCap> == 1;

namespace detail {

struct TableRequest {
  template <TableOption... Options>
  explicit TableRequest(const Options&... options) {
    static_assert(((timesGiven<Options, Options...> == 1) && ...), "an option is given twice");
    (set(options), ...);
  }

  void set(const Limits& given) { limits = withStop(given, limits.stop); }
  void set(const StopToken& stop) { limits.stop = stop; }
  void set(MemoryCap given) { cap = given; }

  Limits limits{};
  MemoryCap cap{};
};

}  // namespace detail

/// As `tabulate`, but it gives nothing where merging equal subproblems does not pay. That takes a
/// small share of the time that `count(model.problem())` will.
template <class Number = std::uint64_t, TableOption... Options>
std::optional<Tabulation<Solution, Number>> tryTabulate(const Model& model,
                                                        const Options&... options) {
  const detail::TableRequest request(options...);
  const Deadline deadline(request.limits);
  LimitChecker checker(request.limits);
  detail::MergingTrial trial(model.problem(), checker);
  detail::Sweep sweep(model, checker);
  try {
    return backtrack::tabulate<Number>(std::move(sweep), &detail::Sweep::key, deadline.left(),
                                       request.cap, trial);
  } catch (const detail::MergingTrial::DoesNotPay&) {
    return std::nullopt;
  }
}

/// All the solutions, whatever the objective. Their order may change from release to release.
template <class Number = std::uint64_t, TableOption... Options>
Tabulation<Solution, Number> tabulate(const Model& model, const Options&... options) {
  const detail::TableRequest request(options...);
  const Deadline deadline(request.limits);
  if (auto merged = tryTabulate<Number>(model, options...)) return std::move(*merged);
  return backtrack::tabulate<Number>(model.problem(), deadline.left(), request.cap);
}

}  // namespace backtrack::csp
