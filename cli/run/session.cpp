#include "session.hpp"

namespace backtrack::cli::detail {

void Session::beginJob(Uses job, const std::string& what) {
  table.refuseAllBut(job | asked, what);
  job_ = job;
  setPatience();
}

void Session::endJob() {
  const Watchdog::Busy busy;  // which waits for a rescue that has begun
  job_ = Uses::nothing;
  watchdog->allow(Watchdog::forever);
}

void Session::lendLimits() {
  if (!limitsLent_.exchange(true) && !isSearching()) setPatience();
}

// The driver can save what its own jobs have found. Of a program's own search it knows nothing, and
// `print` may run several, each with the whole timeout.
void Session::setPatience() {
  if (isFollower()) return;
  const Seconds forOwnSearch = job_ == Uses::print ? Watchdog::forever : Watchdog::grace;
  watchdog->allow(limitsLent_ && !isSearching() ? forOwnSearch : Watchdog::brief);
}

Limits Session::limits() const {
  return {
      .solutions = options.limit.value_or(unlimited),
      .nodes = options.maxNodes.value_or(unlimited),
      .time = options.timeout ? Seconds(*options.timeout) - watchdog->elapsed() : Seconds::max(),
      .stop = watchdog->onSignal()};
}

std::size_t Session::threads() const {
  const bool alone = options.stats || options.maxNodes || options.stepwise() || !spec.allCores;
  return options.threads.value_or(alone ? 1 : Threads{}.resolved());
}

std::shared_ptr<InputFile> Session::open(const std::string& path) {
  if (isFollower()) return std::make_shared<InputFile>(path, cluster->receiveInput());
  ++inputsOpened;
  auto file = openInput(path, *watchdog);
  expectSeparateFiles(options, path);
  input = file;
  if (!cluster) return file;
  std::string text = file->readAll();
  cluster->sendInput(text);
  return std::make_shared<InputFile>(file->name(), std::move(text));
}

void Session::showProgress(const Progress& progress) {
  if (onProgress && console.isTerminal()) onProgress(progress);
  console.showProgress(progress);
}

}  // namespace backtrack::cli::detail
