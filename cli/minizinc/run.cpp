#include "run.hpp"

#include <backtrack/csp/solve.hpp>
#include <map>
#include <thread>

namespace backtrack::flatzinc {
namespace {

/// The searches that the flags ask for. Each says whether it ran to its end.
class Searcher {
 public:
  Searcher(const Instance& instance, const Flags& flags, const std::stop_token& stop,
           Report& report)
      : instance_(instance), flags_(flags), stop_(stop), report_(report) {}

  /// For one solution, or the best.
  bool improve() {
    auto better = withOptions([&](const auto&... options) {
      return csp::improving(instance_.model(), threads(), options...);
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
      return ++listed[std::this_thread::get_id()] > 0;
    };
    const csp::Answer all = withOptions([&](const auto&... options) {
      return csp::forEach(instance_.model(), instance_.projection(), visit, threads(), options...);
    });
    report_.addWork({}, {all.stats, all});
    for (const auto& [thread, count] : listed)
      report_.log(concat("a thread has listed ", count, " solutions"));
    return all.status == Status::exhausted;
  }

 private:
  Threads threads() const { return {static_cast<std::size_t>(flags_.threads)}; }

  /// Calls `start` with the options that say how to search.
  template <class Start>
  std::invoke_result_t<Start, csp::Seed> withOptions(Start start) const {
    const csp::Seed seed{flags_.seed};
    const auto& strategy = instance_.strategy();
    if (!strategy) return start(stop_, seed);
    if (!flags_.free) return start(stop_, seed, *strategy);
    // The last phase of an optimisation has all that the annotations leave open.
    std::vector<csp::Var> decided;
    for (const csp::Phase& phase : std::span(strategy->phases).first(strategy->phases.size() - 1))
      decided.insert(decided.end(), phase.variables.begin(), phase.variables.end());
    return start(stop_, seed, csp::Hint{*strategy}, csp::Neighbourhood{std::move(decided)});
  }

  template <std::ranges::input_range Range>
  bool drain(Range& range, const std::invocable<std::ranges::range_reference_t<Range>> auto& take) {
    // A bound on the objective may rest on one that we made up.
    const bool givesBound = instance_.goal() != Goal::satisfy && !instance_.hasClipped();
    csp::SolverStats counted;
    const auto countWork = [&] {
      if (!flags_.statistics) return;
      const csp::SolverStats now = range.stats();
      report_.addWork(std::exchange(counted, now), now);
      if (givesBound && now.solutions > 0) report_.addBound(now.bound);
    };
    for (const auto& found : range) {
      countWork();  // first, since a solution may end the run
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
  std::stop_token stop_;
  Report& report_;
};

[[noreturn]] void finishComplete(const Instance& instance, const std::stop_token& stop,
                                 Report& report) {
  // The check may have to repeat the search's proof, but must not take much longer than that did.
  const Limits limits{.time = Seconds(2) + 2 * report.elapsed(), .stop = stop};
  const bool isProved =
      instance.isConclusive(report.objective(), report.hasSolutionNearEdge(), limits);
  if (!isProved && !stop.stop_requested())
    Report::warn("no proof: a solution may need a value beyond 9e18 in size, which is the limit");
  report.finish(isProved);
}

}  // namespace

void run(const Instance& instance, const Flags& flags, const std::stop_token& stop,
         Report& report) {
  const bool optimizes = instance.goal() != Goal::satisfy;
  const std::uint64_t most = flags.solutions.value_or(optimizes || flags.all ? unlimited : 1);
  report.startSearch(instance.goal(), most,
                     optimizes && !flags.all && !flags.intermediate && !flags.solutions);
  report.log(concat("searching on ", flags.threads, flags.threads == 1 ? " thread" : " threads"));

  try {
    Searcher searcher(instance, flags, stop, report);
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
