// One search with the common options: the scheduler between a checkpoint and the results.

#include <backtrack/cli/run.hpp>
#include <iomanip>

#include "delivery.hpp"
#include "io/checkpoint_file.hpp"
#include "results.hpp"
#include "shortcut.hpp"

namespace backtrack::cli {
namespace detail {
namespace {

/// Plain digits, of which all past the sixth of a large number are noise; past 20, an exponent.
std::string roundedText(long double value, int decimals) {
  if (value >= 1e20L)
    return (std::ostringstream() << std::scientific << std::setprecision(5) << value).str();
  if (value < 1e15L)
    return (std::ostringstream() << std::fixed << std::setprecision(decimals) << value).str();
  const auto zeros = static_cast<std::size_t>(std::log10(value)) - 5;
  return roundedText(value / std::pow(10.0L, static_cast<long double>(zeros)), 0)
      .append(zeros, '0');
}

std::string estimateLine(const char* name, Approximation figure, int decimals) {
  const auto [value, error] = figure;
  if (value == 0) return concat(name, ": 0 (no path met any, but they may be rare)\n");
  if (!std::isfinite(value))
    return concat(name, ": ", roundedText(std::numeric_limits<long double>::max(), 0),
                  " or more\n");
  // An exponent keeps six digits, so the figure is no closer than that.
  const long double shown = std::max(error, value >= 1e20L ? value * 5e-6L : 0);
  return concat(name, ": ", roundedText(value, decimals), " +/- ",
                std::isfinite(error) ? roundedText(shown, decimals) : "an unknown amount", "\n");
}

int printEstimate(Session& session, const Job& job) {
  Results results(session);
  EstimateOptions options{.seed = session.options.seed.value_or(0),
                          .counting = session.options.count};
  options.limits.time = session.options.timeout ? session.limits().time : Seconds(10);
  options.limits.stop = session.watchdog->onSignal();
  const Estimate estimate = job.estimate(options);
  session.endJob();
  if (options.limits.stop.stop_requested()) throw Stopped{};
  if (estimate.probes == 0) {
    session.console.message("no random path was finished in time; raise --timeout");
    return stopped;
  }
  results.writeText(concat(estimateLine("nodes", estimate.nodes, 0),
                           estimateLine("solutions", estimate.solutions, 0),
                           estimateLine("seconds", estimate.seconds, 3),
                           "probes: ", estimate.probes, "\nseed: ", options.seed, "\n"));
  results.close();
  return answered;
}

/// Whether a listing goes to a file that a later run can cut back to a checkpoint and go on with.
bool listsToFile(const CommonOptions& options) {
  if (options.count || options.output.value_or("-") == "-") return false;
  std::error_code ignored;
  const auto file = std::filesystem::status(*options.output, ignored);
  return is_regular_file(file) || !exists(file);
}

CheckpointFile openCheckpoint(Session& session, const Job& job) {
  const CommonOptions& options = session.options;
  const auto shape = scheduling::shapeOf(*job.tree(), session.limits());
  if (shape.status != Status::exhausted) throw Stopped{};
  Identity problem = session.identity;
  problem["shape"] = std::to_string(shape.value);
  problem["results"] =
      options.count ? "count" : options.format + (listsToFile(options) ? " to a file" : "");
  CheckpointFile file(*options.checkpoint, problem);

  const Shard saved = file.data().snapshot.shard.value_or(Shard{});
  const Shard wanted = options.shard.value_or(Shard{});
  if (file.exists() && saved != wanted) {
    fail(*options.checkpoint, " is for shard ", saved.index, "/", saved.count, ", not ",
         wanted.index, "/", wanted.count);
  }
  return file;
}

int search(Session& session, Job& job, const SummaryLine& summary) {
  const CommonOptions& options = session.options;
  const bool toFile = listsToFile(options);
  // With --trace, each solution stands at its place in the log.
  scheduling::Plan plan;
  plan.largestBatch = options.trace ? 1 : 1 << 16;
  plan.counting = options.count;
  std::optional<CheckpointFile> checkpoint;
  if (options.checkpoint) checkpoint.emplace(openCheckpoint(session, job));
  if (job.tree()) {
    plan.workers = session.cluster ? session.cluster->size() : session.threads();
    plan.limits = session.limits();
    plan.onSave.wantsFingerprint = checkpoint.has_value();
    scheduling::locate(plan, *job.tree(), checkpoint ? checkpoint->data().snapshot : Snapshot{},
                       options.shard.value_or(Shard{}));
    if (plan.stopped != Status::unfinished) throw Stopped{};
  }
  if (const auto exitStatus = takeShortcut(session, plan.start, checkpoint)) return *exitStatus;
  SlowNotice notice(session, whyNoShortcut(session, checkpoint && checkpoint->exists()));

  std::optional<OutputMark> mark;
  if (checkpoint && toFile) mark = checkpoint->data().output.value_or(OutputMark{});
  Results results(session, mark, plan.start.solutions);
  if (checkpoint && checkpoint->exists() && plan.start.finished()) {
    if (!options.count) session.console.message("the checkpoint's listing is finished already");
  } else if (checkpoint) {
    checkpoint->save(plan.start, mark);  // an unwritable path fails now
    const auto save = [&](const Snapshot& snapshot) {
      const Watchdog::Busy busy;
      checkpoint->save(snapshot, toFile ? std::optional(results.mark()) : std::nullopt);
    };
    plan.onSave = {save, Seconds(options.checkpointInterval)};
  }
  if (session.console.isTerminal() && !options.trace) {
    plan.onProgress.callback = [&](const Progress& progress) { session.showProgress(progress); };
  }
  // --limit bounds what the destination holds: the count, the file, or this run's output.
  plan.limits = session.limits();
  if (toFile && options.limit)
    plan.limits.solutions -= std::min(*options.limit, plan.start.solutions);

  auto [status, stats] = Delivery(session, job, plan, results).run();
  notice.searchEnded(status);
  if (options.count) stats.solutions = std::min(stats.solutions, options.limit.value_or(unlimited));
  return results.finish(status, stats, summary);
}

}  // namespace

TextWorker Job::makeWorker(const Framing& framing, Inspector* inspector) {
  return [searcher = std::shared_ptr<Searcher>(newSearcher()), framing, inspector](
             const scheduling::Task& task, TextReport& report) {
    searcher->run(task, report, framing, inspector);
  };
}

}  // namespace detail

int Run::execute(detail::Job&& job, const SummaryLine& summary) {
  const CommonOptions& options = session_.options;
  if (job.tree()) {
    session_.beginJob(options.estimate ? Uses::search | Uses::seed : Uses::search, "this search");
  } else {
    session_.ask(Uses::observer);
    session_.beginJob(Uses::list, "a model that cannot be copied, or that depends on history");
  }
  if (options.mpi && !options.count) detail::fail("under MPI only --count is supported");
  if (options.estimate) return detail::printEstimate(session_, job);
  if (!options.count && !job.isPrintable()) {
    detail::fail(
        "this model's state cannot be printed: give it an operator<<, or the model a draw()");
  }
  if (!session_.isFollower()) return detail::search(session_, job, summary);
  session_.cluster->serve(job.makeWorker(detail::Framing(), nullptr));
  return detail::answered;
}

}  // namespace backtrack::cli
