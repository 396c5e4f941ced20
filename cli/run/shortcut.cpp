#include "shortcut.hpp"

#include <backtrack/cli/run.hpp>
#include <future>

namespace backtrack::cli {
namespace detail {

std::string optionAgainstShortcut(const CommonOptions& options) {
  if (options.shard) return "--shard";
  if (options.trace) return "--trace";
  if (options.tree) return "--tree";
  if (options.estimate) return "--estimate";
  if (options.maxNodes) return "--max-nodes";
  if (options.stats) return "--stats";
  return options.mpi ? "MPI" : "";
}

int finishCount(Session& session, Results& results, const Result<std::string>& result) {
  session.endJob();
  auto [count, status, stats] = result;
  if (!isAnswer(status)) return conclude(session, status, {stats.nodes, stats.tests});
  const std::string limit = std::to_string(session.options.limit.value_or(0));
  if (session.options.limit && std::pair(count.size(), count) >= std::pair(limit.size(), limit)) {
    count = limit;
    status = Status::solutionLimit;
  }
  results.writeText(count + "\n");
  results.close();
  return conclude(session, status, stats, count);
}

std::optional<int> takeShortcut(Session& session, const Snapshot& start,
                                std::optional<CheckpointFile>& checkpoint) {
  Result<std::string> count;
  const bool resumes = checkpoint && checkpoint->exists();
  if (resumes && !checkpoint->data().hugeCount.empty()) {
    count = {checkpoint->data().hugeCount, Status::exhausted};
  } else if (!resumes && session.shortcut && optionAgainstShortcut(session.options).empty()) {
    count = session.shortcut();
  }
  if (count.status == Status::unfinished) return std::nullopt;

  session.endJob();
  Results results(session);
  if (checkpoint && !resumes && count.status == Status::exhausted)
    checkpoint->saveFinished(start, count.value);
  // A table is not saved, so there is nothing for a stopped run to go on from.
  if (!isAnswer(count.status)) session.options.checkpoint.reset();
  return finishCount(session, results, count);
}

std::string whyNoShortcut(const Session& session, bool resumes) {
  std::string cause = optionAgainstShortcut(session.options);
  if (cause.empty() && resumes) cause = "a checkpoint of a search under way";
  if (!session.shortcut || cause.empty()) return {};
  return concat(cause, " makes this count visit each solution; without it, ", session.shortcutName,
                " may be far quicker");
}

SlowNotice::SlowNotice(Session& session, std::string text)
    : session_(session), text_(std::move(text)) {
  if (text_.empty()) return;
  timer_ = JoiningThread([this](const StopToken& stop) {
    std::promise<void> ended;
    const std::future<void> end = ended.get_future();
    const StopCallback<std::function<void()>> wake(stop, [&] { ended.set_value(); });
    end.wait_for(std::chrono::seconds(1));
    if (!stop.stop_requested()) session_.console.message(std::exchange(text_, ""));
  });
}

void SlowNotice::searchEnded(Status status) {
  timer_ = {};
  if (!text_.empty() && (status == Status::timeLimit || status == Status::nodeLimit))
    session_.console.message(text_);
}

}  // namespace detail

bool Run::offerShortcut(const std::string& name, std::function<Result<std::string>()> find) {
  if (!counting()) return false;
  session_.shortcutName = name;
  session_.shortcut = std::move(find);
  return detail::optionAgainstShortcut(options()).empty();
}

}  // namespace backtrack::cli
