#pragma once

#include <backtrack/cli/entries.hpp>
#include <backtrack/cli/options.hpp>
#include <backtrack/count.hpp>
#include <backtrack/for_each.hpp>
#include <backtrack/observers/level_stats.hpp>

namespace backtrack::cli {
namespace detail {
class Batch;
}

/// Where one puzzle of a batch puts its answers. They are written in the order of the puzzles.
class BatchAnswers {
 public:
  /// Lists or counts the model's solutions, as the options say. Without a `summary`, a listing
  /// with no solution gets the entry `none`, or in JSON `null`.
  template <Problem P, std::invocable<std::string&, const StateOf<P>&> Print>
  void search(P model, const Print& print, const SummaryLine& summary = {}) {
    record(explore(model, print, limits()), summary);
  }

  /// The same, but after `patience` nodes it gives up and returns false, so that another method can
  /// take over. What it has listed by then stays listed.
  template <Problem P, std::invocable<std::string&, const StateOf<P>&> Print>
  bool trySearch(P model, std::uint64_t patience, const Print& print,
                 const SummaryLine& summary = {}) {
    Limits trial = limits();
    trial.nodes = std::min(trial.nodes, patience);
    const Result<std::uint64_t> result = explore(model, print, trial);
    const bool answered = result.status != Status::nodeLimit || trial.nodes == limits().nodes;
    answered ? record(result, summary) : spend({result.stats.nodes, result.stats.tests});
    return answered;
  }

  /// Lists or counts solutions that the program found in a way of its own, within `limits()`.
  template <class State, std::invocable<std::string&, const State&> Print>
  void list(const Result<std::vector<State>>& found, const Print& print,
            const SummaryLine& summary = {}) {
    for (const State& solution : found.value) {
      if (!options_->count) entries_.add(framing_, [&](std::string& out) { print(out, solution); });
    }
    record({found.value.size(), found.status, found.stats}, summary);
  }

  template <Problem P>
    requires printing::Printable<StateOf<P>>
  void search(P model) {
    search(std::move(model), printing::defaultPrinter<StateOf<P>>(options_->format));
  }

  /// An answer that the program found in a way of its own, within `limits()`.
  void add(std::string_view entry);

  /// Reports a bad puzzle on standard error, which makes the exit status 2. An `entry` that is not
  /// empty keeps the puzzle's place in the results.
  void fail(std::string message, std::string_view entry = {});

  /// For this puzzle. The timeout comes as a stop request.
  const Limits& limits() const { return limits_; }

 private:
  friend detail::Batch;

  template <Problem P, std::invocable<std::string&, const StateOf<P>&> Print>
  Result<std::uint64_t> explore(P& model, const Print& print, const Limits& within) {
    const auto observer = [this](const Step<P>& step) {
      if (options_->stats) levels_(step);
    };
    const auto visit = [&](const StateOf<P>& solution) {
      entries_.add(framing_, [&](std::string& out) { print(out, solution); });
      return !entries_.isFull() || flush_();
    };
    return options_->count ? backtrack::count(std::move(model), within, observer)
                           : backtrack::forEach(std::move(model), visit, within, observer);
  }

  void spend(const Stats& stats);
  void record(const Result<std::uint64_t>& result, const SummaryLine& summary);
  void addWords(std::string_view entry);

  const CommonOptions* options_ = nullptr;
  detail::Framing framing_;
  Limits limits_;
  std::function<bool()> flush_;

  // What has not been written yet.
  detail::TextBatch entries_;
  std::vector<std::string> faults_;
  Stats stats_;
  LevelStats levels_;
  Status stopped_ = Status::unfinished;
  bool unsolvable_ = false;
};

namespace detail {
/// The puzzles of one chunk of a batch, with their type erased.
struct Puzzles {
  std::function<bool(std::size_t place)> read{};
  std::function<void(std::size_t place, BatchAnswers&)> solve{};
};
}  // namespace detail

}  // namespace backtrack::cli
