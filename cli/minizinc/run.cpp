#include "run.hpp"

#include <atomic>
#include <backtrack/csp/solve.hpp>
#include <thread>

#include "shared_listing.hpp"

namespace backtrack::flatzinc {
namespace {

/// One thread's searches. Each says whether it ran to its end.
class Worker {
 public:
  Worker(const Instance& instance, const Flags& flags, Report& report, int thread)
      : instance_(instance), flags_(flags), report_(report), thread_(thread) {}

  /// For one solution, or the best. Threads race, and all but the first search freely.
  bool improve(const std::stop_token& stop) {
    auto better = withOrder(!flags_.free && thread_ == 0, [&](const auto&... options) {
      return csp::improving(instance_.model(), stop, options...);
    });
    return drain(better, [&](const auto& found) {
      if (instance_.goal() == Goal::satisfy) return print(found.solution);
      print(found.solution, found.cost);
      if (flags_.verbose)
        report_.log(concat("thread ", thread_ + 1, " has reached the objective ", found.cost));
    });
  }

  bool listAlone(const std::stop_token& stop) {
    auto all = enumerate(instance_.model(), stop);
    return drain(all, [&](const csp::Solution& solution) { print(solution); });
  }

  bool listWithOthers(SharedListing& listing, const std::stop_token& stop) {
    const auto searchCube = [&](const csp::Model& cube, const std::stop_token& interruption,
                                const auto& ready, const auto& visit) {
      auto all = enumerate(cube, interruption);
      ready();
      return drain(all, visit);
    };
    std::uint64_t listed = 0;
    const bool whole = listing.work(stop, searchCube, [&](const csp::Solution& solution) {
      print(solution);
      ++listed;
    });
    report_.log(concat("thread ", thread_ + 1, " has listed ", listed, " solutions"));
    return whole;
  }

 private:
  using Solutions = decltype(csp::enumerate(csp::Model(), {}));

  /// Calls `start` with the options that say how to search.
  template <class Start>
  std::invoke_result_t<Start, csp::Seed> withOrder(bool followsAnnotations, Start start) const {
    const csp::Seed seed{flags_.seed + thread_};
    const auto& strategy = instance_.strategy();
    if (!strategy) return start(seed);
    return followsAnnotations ? start(seed, *strategy) : start(seed, csp::Hint{*strategy});
  }

  Solutions enumerate(const csp::Model& model, const std::stop_token& stop) const {
    return withOrder(!flags_.free, [&](const auto&... options) {
      return csp::enumerate(model, instance_.projection(), stop, options...);
    });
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
  Report& report_;
  int thread_;
};

/// Returns when all have returned. An error on any of them ends the process.
void onEachThread(int threads, Report& report, const std::invocable<int> auto& work) {
  const auto workOrFail = [&](int thread) {
    try {
      work(thread);
    } catch (...) {
      report.failWithCurrentException();
    }
  };
  std::vector<std::jthread> others;
  try {
    for (int thread = 1; thread < threads; ++thread) others.emplace_back(workOrFail, thread);
  } catch (const std::exception&) {
    report.fail("cannot start so many threads; lower -p");
  }
  workOrFail(0);
}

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

  const auto worker = [&](int thread) { return Worker(instance, flags, report, thread); };
  if (optimizes || most == 1) {
    onEachThread(flags.threads, report, [&](int thread) {
      if (worker(thread).improve(stop)) finishComplete(instance, stop, report);
    });
  } else if (flags.threads == 1) {
    if (worker(0).listAlone(stop)) finishComplete(instance, stop, report);
  } else {
    SharedListing listing(instance.model(), instance.projection(),
                          instance.strategy().value_or(csp::Strategy{}).phases, flags.threads);
    std::atomic<bool> whole = false;
    onEachThread(flags.threads, report, [&](int thread) {
      if (worker(thread).listWithOthers(listing, stop)) whole = true;
    });
    if (whole) finishComplete(instance, stop, report);
  }
  report.finish(false);
}

}  // namespace backtrack::flatzinc
