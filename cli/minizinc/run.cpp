#include "run.hpp"

#include <backtrack/csp/solve.hpp>
#include <map>
#include <thread>

namespace backtrack::flatzinc {
namespace {

/// The searches that the flags ask for. Each says whether it ran to its end.
class Searcher {
 public:
  Searcher(const Instance& instance, const Flags& flags, Limits limits, Report& report)
      : instance_(instance), flags_(flags), limits_(std::move(limits)), report_(report) {}

  /// For one solution, or the best.
  bool improve() {
    auto better = withOptions([&](const auto&... options) {
      return csp::improving(instance_.model(), threads(), neighbourhood(), options...);
    });
    return drain(better, [&](const auto& found) {
      if (instance_.goal() == Goal::satisfy) return print(found.solution);
      print(found.solution, found.cost);
      if (flags_.verbose) report_.log(concat("the objective has reached ", found.cost));
    });
  }

  bool listAlone() {
    auto all = withOptions([&](const auto&... options) {
      return csp::enumerate(instance_.model(), instance_.projection(), options...);
    });
    return drain(all, [&](const csp::Solution& solution) { print(solution); });
  }

  bool listOnThreads() {
    std::map<std::thread::id, std::uint64_t> listed;
    const auto visit = [&](const csp::Solution& solution) {
      print(solution);
      ++listed[std::this_thread::get_id()];
      return true;
    };
    const csp::Answer all = withOptions([&](const auto&... options) {
      return csp::forEach(instance_.model(), instance_.projection(), visit, threads(), options...);
    });
    report_.setWork({all.stats, all}, std::nullopt);
    for (const auto& [thread, count] : listed)
      report_.log(concat("a thread has listed ", count, " solutions"));
    return all.status == Status::exhausted;
  }

 private:
  Threads threads() const { return {static_cast<std::size_t>(flags_.threads)}; }
  bool followsStrategy() const { return instance_.strategy() && !flags_.free; }
  /// A bound on the objective may rest on one that we made up.
  bool givesBound() const { return instance_.goal() != Goal::satisfy && !instance_.hasClipped(); }

  /// It is empty where the annotated order must be followed exactly.
  csp::Neighbourhood neighbourhood() const {
    const bool isExact =
        followsStrategy() && flags_.threads == 1 && !instance_.asksForNeighbourhoods();
    if (isExact || instance_.goal() == Goal::satisfy) return {};
    return instance_.neighbourhood();
  }

  OnProgress progressLog() const {
    if (!flags_.verbose) return {};
    const auto log = [this](const Progress& now) {
      std::string line =
          concat("conflicts ", now.conflicts.value_or(0), ", solutions ", now.solutions);
      if (now.bound && givesBound()) line += concat(", bound ", *now.bound);
      report_.log(line);
    };
    return {log, Seconds(1)};
  }

  /// Calls `start` with the options that say how to search.
  template <class Start>
  std::invoke_result_t<Start, csp::Seed> withOptions(Start start) const {
    const auto startWith = [&](const auto&... order) {
      return start(limits_, csp::Seed{flags_.seed}, instance_.warmStart(), progressLog(), order...);
    };
    const auto& strategy = instance_.strategy();
    if (!strategy) return startWith();
    return flags_.free ? startWith(csp::Hint{*strategy})
                       : startWith(*strategy, instance_.restarts());
  }

  template <std::ranges::input_range Range>
  bool drain(Range& range, const std::invocable<std::ranges::range_reference_t<Range>> auto& take) {
    const auto countWork = [&] {
      if (!flags_.statistics) return;
      const csp::SolverStats work = range.stats();
      report_.setWork(work, givesBound() ? std::optional(work.bound) : std::nullopt);
    };
    for (const auto& found : range) {
      countWork();  // as it goes, since the watchdog may end the run
      take(found);
    }
    countWork();
    return range.status() == Status::exhausted;
  }

  void print(const csp::Solution& solution, std::optional<std::int64_t> objective = std::nullopt) {
    std::string text;
    instance_.append(text, solution);
    report_.add(std::move(text), objective, instance_.isNearEdge(solution));
  }

  const Instance& instance_;
  const Flags& flags_;
  Limits limits_;
  Report& report_;
};

[[noreturn]] void finishComplete(const Instance& instance, const StopToken& stop, Report& report) {
  // The check may have to repeat the search's proof, but must not take much longer than that did.
  const Limits limits{.time = Seconds(2) + 2 * report.elapsed(), .stop = stop};
  const bool isProved =
      instance.isConclusive(report.objective(), report.hasSolutionNearEdge(), limits);
  if (!isProved && !stop.stop_requested())
    Report::warn("no proof: a solution may need a value beyond 9e18 in size, which is the limit");
  report.finish(isProved);
}

}  // namespace

void run(const Instance& instance, const Flags& flags, const StopToken& stop, Report& report) {
  const bool optimizes = instance.goal() != Goal::satisfy;
  const std::uint64_t most = flags.solutions.value_or(optimizes || flags.all ? unlimited : 1);
  report.startSearch(optimizes && !flags.all && !flags.intermediate && !flags.solutions);
  report.log(concat("searching on ", flags.threads, flags.threads == 1 ? " thread" : " threads"));

  try {
    Searcher searcher(instance, flags, {.solutions = most, .stop = stop}, report);
    const bool isWhole = optimizes || most == 1 ? searcher.improve()
                         : flags.threads == 1   ? searcher.listAlone()
                                                : searcher.listOnThreads();
    if (isWhole) finishComplete(instance, stop, report);
  } catch (const std::system_error&) {
    report.fail("cannot start so many threads; lower -p");
  } catch (...) {
    report.failWithCurrentException();
  }
  report.finish(false);
}

}  // namespace backtrack::flatzinc
