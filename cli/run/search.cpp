// Runs one search with the common options: the scheduler between a checkpoint and the output.

#include <backtrack/detail/schedule/scheduler.hpp>

#include "checkpoint_file.hpp"
#include "inspection.hpp"
#include "listing.hpp"
#include "session.hpp"

namespace backtrack::cli::detail {
namespace {

void checkJob(const Session& session, const Job& job) {
  const CommonOptions& options = session.options;
  if (session.given("seed") && !options.estimate && !session.honoursSeed) {
    fail("--seed has no effect here; it goes with --estimate");
  }
  if (session.cluster && !options.count) fail("under MPI only --count is supported");
  if (!options.count && !options.estimate && !job.printable) {
    fail("this model's state cannot be printed: give it an operator<<, or the model a draw()");
  }
  if (job.locate) return;
  const std::string what = "a model that cannot be copied, or that depends on history";
  session.refuse({"checkpoint", "shard", "estimate"}, what);
  if (options.threads > 1U || session.cluster) fail("threads and MPI cannot be used with ", what);
}

/// Whether a listing goes to a file that a later run can cut back to a checkpoint and go on with.
bool listsToFile(const CommonOptions& options) {
  namespace fs = std::filesystem;
  if (options.count || !options.output || *options.output == "-") return false;
  return fs::is_regular_file(*options.output) || !fs::exists(*options.output);
}

class Execution {
 public:
  Execution(Session& session, const Job& job)
      : session_(session), options_(session.options), job_(job), toFile_(listsToFile(options_)) {
    plan_.counting = options_.count;
    if (job.locate) plan_.workers = session.cluster ? session.cluster->size() : session.threads();
    // With --trace, each solution stands at its place in the log.
    plan_.largestBatch = options_.trace ? 1 : std::uint64_t{1} << 16;
  }

  int run() {
    openCheckpoint();
    Inspection inspection(session_, plan_.workers);
    openResults();
    watchProgress();
    plan_.limits = limits();

    Scheduler<TextBatch> scheduler(plan_, [&](std::size_t index) {
      if (session_.cluster && index > 0) return session_.cluster->remoteWorker(index);
      return job_.makeWorker(
          {options_.count, Listing::framingOf(options_.format), inspection.inspector(index)});
    });
    try {
      for (auto next = scheduler.next(); next.batch != nullptr; next = scheduler.next()) {
        listing_->write(*next.batch, next.begin, next.end);
      }
    } catch (const ClosedPipe&) {
      inspection.writeTree();
      throw;
    }
    inspection.writeTree();

    Outcome outcome{scheduler.status(), scheduler.stats(), inspection.levels()};
    closeResults(outcome);
    return session_.conclude(outcome, !options_.count);
  }

 private:
  void openCheckpoint() {
    std::optional<Snapshot> saved;
    if (options_.checkpoint) {
      Identity problem = session_.identity;
      problem["shape"] = std::to_string(job_.shape());
      problem["results"] =
          options_.count ? "count" : options_.format + (toFile_ ? " to a file" : "");
      checkpoint_.emplace(*options_.checkpoint, problem, options_.shard);
      if (checkpoint_->exists()) saved = checkpoint_->data().snapshot;
    }
    if (job_.locate) job_.locate(plan_, saved, options_.shard);
    if (!checkpoint_) return;

    if (toFile_) mark_ = checkpoint_->data().output.value_or(OutputMark{});
    if (saved && saved->finished()) {
      if (!options_.count) session_.console.message("the checkpoint's listing is finished already");
      return;
    }
    checkpoint_->save(plan_.start, mark_);  // an unwritable path fails now
    plan_.onSave.interval = Seconds(options_.checkpointInterval);
    plan_.onSave.callback = [this](const Snapshot& snapshot) {
      checkpoint_->save(snapshot, toFile_ ? std::optional(listing_->mark()) : std::nullopt);
    };
  }

  void openResults() {
    listing_.emplace(options_, session_.console, options_.count ? "line" : options_.format, mark_,
                     plan_.start.solutions);
  }

  void closeResults(Outcome& outcome) {
    const bool answered =
        outcome.status == Status::exhausted || outcome.status == Status::solutionLimit;
    std::uint64_t& solutions = outcome.stats.solutions;
    if (options_.count) solutions = std::min(solutions, options_.limit.value_or(unlimited));
    if (options_.count && answered) {
      listing_->writeOne(session_.verdict ? session_.verdict(solutions)
                                          : std::to_string(solutions));
    } else if (outcome.status == Status::exhausted && solutions == 0 &&
               !session_.printedWhenNone.empty()) {
      listing_->writeOne(session_.printedWhenNone);
    }
    listing_->close();
  }

  /// --limit bounds what the destination holds: the count, the file, or this run's output.
  Limits limits() const {
    Limits limits = session_.limits();
    if (toFile_ && options_.limit)
      limits.solutions -= std::min(limits.solutions, plan_.start.solutions);
    return limits;
  }

  void watchProgress() {
    if (!session_.console.isTerminal() || options_.trace) return;
    plan_.onProgress.callback = [this](const Progress& progress) {
      constexpr Seconds patience{2};
      if (progress.solutions == 0 && progress.elapsed > patience &&
          !session_.hintWhenStuck.empty()) {
        session_.console.message(std::exchange(session_.hintWhenStuck, ""));
      }
      session_.console.showProgress(progress);
    };
  }

  Session& session_;
  const CommonOptions& options_;
  const Job& job_;
  bool toFile_;
  Plan plan_;
  std::optional<CheckpointFile> checkpoint_;
  std::optional<OutputMark> mark_;
  std::optional<Listing> listing_;
};

}  // namespace

int execute(Session& session, const Job& job) {
  checkJob(session, job);
  if (session.options.estimate) return printEstimate(session, job);
  if (!session.isFollower()) return Execution(session, job).run();
  session.cluster->serve(job.makeWorker({.counting = true}));
  return exit_status::answered;
}

}  // namespace backtrack::cli::detail
