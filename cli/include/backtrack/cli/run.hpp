#pragma once

#include <backtrack/cli/detail/job.hpp>
#include <backtrack/cli/detail/printers.hpp>
#include <backtrack/limits.hpp>
#include <backtrack/scheduling.hpp>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <ranges>
#include <string>

namespace backtrack::cli {
namespace detail {
class Inspection;
class Session;

template <class R>
concept SearchRange = std::ranges::input_range<R> && requires(R& range) {
  { range.status() } -> std::same_as<Status>;
  { range.stats() } -> std::same_as<Stats>;
};
}  // namespace detail

/// One invocation of a command, with its options parsed. `search`, `list` and `show` each do the
/// whole job and give the exit status; an option that they cannot honour is refused.
class Run {
 public:
  explicit Run(detail::Session& session) : session_(session) {}

  /// Lists or counts a model's solutions, with every common option.
  template <Problem P>
  int search(P model) {
    return execute(detail::makeJob(std::move(model), detail::modelPrinter<P>(format())));
  }

  /// The same with a printer, which receives your own model from inside any adaptors.
  template <Problem P>
  int search(P model, Printer<detail::Innermost<P>> print) {
    Printer<P> unwrapping = [print = std::move(print)](std::string& out, const P& solved) {
      print(out, detail::innermost(solved));
    };
    return execute(detail::makeJob(std::move(model), std::move(unwrapping)));
  }

  /// Lists ever better solutions, on the threads or with the observers that the options ask for.
  template <Problem P, backtrack::detail::ObjectiveFor<P> O>
  int optimize(P model, O objective,
               Printer<StateOf<backtrack::detail::Bounded<P, O>>> print = {}) {
    if constexpr (Splittable<P>) {
      if (threads().count > 1) {
        return list(improving(std::move(model), std::move(objective), limits(), threads()), print);
      }
    }
    return list(improving(std::move(model), std::move(objective), limits(), observer()), print);
  }

  /// Lists or counts a range such as `deepening` gives. Build it with `limits()`.
  template <detail::SearchRange R>
  int list(R range, std::type_identity_t<Printer<std::ranges::range_value_t<R>>> print = {}) {
    if (!print) print = detail::foundPrinter<std::ranges::range_value_t<R>>(format());
    auto at = range.begin();
    const auto printNext = [&](std::string& out) {
      if (at == range.end()) return false;
      if (!counting()) print(out, *at);
      ++at;
      return true;
    };
    return drain(static_cast<bool>(print), printNext,
                 [&] { return std::pair(range.status(), range.stats()); });
  }

  /// Prints the one solution, if any, that `find()` returns in a Result, as `firstWithRestarts`
  /// does.
  template <std::invocable Find,
            class State = typename decltype(std::invoke_result_t<Find>::value)::value_type>
  int show(Find find, std::type_identity_t<Printer<State>> print = {}) {
    if (!print) print = detail::foundPrinter<State>(format());
    Result<std::optional<State>> result;
    const auto printNext = [&](std::string& out) {
      if (result.status != Status::unfinished) return false;
      result = find();
      if (result.value && !counting()) print(out, *result.value);
      return result.value.has_value();
    };
    return drain(static_cast<bool>(print), printNext,
                 [&] { return std::pair(result.status, result.stats); });
  }

  const std::string& format() const;
  bool counting() const;
  /// From --limit, --max-nodes, --timeout and the signals.
  Limits limits() const;
  /// Asking for these, before `list` or `show`, tells the driver that the program honours
  /// --threads; --seed; and --trace and --tree.
  Threads threads();
  std::uint64_t seed();
  detail::OptionalInspector observer();

 private:
  friend detail::Session& sessionOf(Run& run) { return run.session_; }

  int execute(const detail::Job& job);
  int drain(bool printable, const std::function<bool(std::string&)>& printNext,
            const std::function<std::pair<Status, Stats>()>& outcome);

  detail::Session& session_;
  std::shared_ptr<detail::Inspection> inspection_;
};

}  // namespace backtrack::cli
