#include "watchdog.hpp"

#include <fcntl.h>
#include <poll.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace backtrack::cli::detail {
namespace {

// `timeout` and `mpirun` send one signal twice, to the process and to its group.
constexpr Seconds echoTime{0.5};
constexpr Seconds tick{0.02};

// A handler runs on any thread and may do little, so it passes the signal on through a pipe.
std::array<int, 2> signalPipe{-1, -1};
std::atomic<pid_t> watchedProcess = 0;
std::atomic<Clock::time_point> handledUntil = Clock::time_point::max();
std::atomic<bool> interrupted = false;

void dieBy(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void passOn(int signal) {
  if (::getpid() != watchedProcess || Clock::now() > handledUntil.load()) return dieBy(signal);
  const int formerErrno = errno;
  [[maybe_unused]] const auto written = ::write(signalPipe[1], &signal, sizeof signal);
  errno = formerErrno;
}

void ignore(int /*signal*/) {}

void handle(int signal, void (*handler)(int), int flags = SA_RESTART) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = flags;
  ::sigaction(signal, &action, nullptr);
}

/// The next signal, or 0 if none comes in time.
int awaitSignal(Seconds patience) {
  pollfd waiting{signalPipe[0], POLLIN, 0};
  ::poll(&waiting, 1, static_cast<int>(std::clamp(patience.count(), 0.0, 60.0) * 1000) + 1);
  int signal = 0;
  return ::read(signalPipe[0], &signal, sizeof signal) > 0 ? signal : 0;
}

bool openSignalPipe() {
  return ::pipe(signalPipe.data()) == 0 && std::ranges::all_of(signalPipe, [](int end) {
           return ::fcntl(end, F_SETFD, FD_CLOEXEC) == 0 && ::fcntl(end, F_SETFL, O_NONBLOCK) == 0;
         });
}

// This is registered before the program's own exit handlers and destructors, so it runs after them.
[[gnu::constructor(101)]] void dieAtExitIfInterrupted() {
  std::atexit([] {
    if (!interrupted) return;
    std::fflush(nullptr);
    dieBy(SIGINT);
  });
}

}  // namespace

void Watchdog::noteExitStatus(int status) { interrupted = status == signalBase + SIGINT; }

Watchdog::Writing::Writing() {
  const std::lock_guard lock(mutex);
  place_ = writers.insert(writers.end(), ::pthread_self());
}

Watchdog::Writing::~Writing() {
  const std::lock_guard lock(mutex);
  writers.erase(place_);
}

bool Watchdog::Writing::isUnderWay() {
  const std::lock_guard lock(mutex);
  return !writers.empty();
}

void Watchdog::Writing::abandon() {
  abandoned = true;
  handle(SIGURG, ignore, 0);  // a signal without SA_RESTART ends a write
  const std::lock_guard lock(mutex);
  for (const pthread_t writer : writers) ::pthread_kill(writer, SIGURG);
}

Watchdog::Busy::Busy() {
  mutex.lock();
  if (depth++ == 0) busySince = Clock::now();
}

Watchdog::Busy::~Busy() {
  if (--depth == 0) busySince = Clock::time_point::max();
  mutex.unlock();
}

Watchdog::Rescue::Rescue(Watchdog& watchdog, std::function<void()> saveWhatIsFound)
    : watchdog_(watchdog) {
  const Busy busy;
  former_ = std::exchange(watchdog_.saveWhatIsFound_, std::move(saveWhatIsFound));
}

Watchdog::Rescue::~Rescue() {
  const Busy busy;
  watchdog_.saveWhatIsFound_ = std::move(former_);
}

Watchdog::Watchdog(std::string program, Seconds timeout)
    : program_(std::move(program)), timeout_(timeout) {
  // The pipe is never closed, since a handler may be running at any time.
  if (watchedProcess.exchange(::getpid()) != ::getpid() && !openSignalPipe()) {
    failWithErrno("cannot watch for signals");
  }
  for (int echo = 0; ::read(signalPipe[0], &echo, sizeof echo) > 0;) continue;
  handledUntil = Clock::time_point::max();
  watcher_ = JoiningThread([this](const StopToken& closing) { watch(closing); });

  // A signal that the program handles or ignores, as under nohup, is left to it.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU}) {
    ::sigaction(signal, nullptr, &formerActions_[signal]);
    const bool always = signal == SIGINT || signal == SIGTERM;
    if (always || formerActions_[signal].sa_handler == SIG_DFL) handle(signal, passOn);
  }
  // These two then show as failed writes. Unlike SIG_IGN, a handler is not passed on by exec.
  for (const int signal : {SIGPIPE, SIGXFSZ}) handle(signal, ignore);
}

Watchdog::~Watchdog() {
  watcher_.request_stop();
  passOn(0);
  watcher_.join();
  rescuer_ = {};
  Writing::abandoned = false;
  // After a signal the handlers stay for a moment, so that its echo cannot change the exit status.
  if (signal_ != 0)
    handledUntil = Clock::now() + std::chrono::duration_cast<Clock::duration>(echoTime);
  for (const auto& [signal, former] : formerActions_) {
    if (signal_ == 0 || former.sa_handler != SIG_DFL) ::sigaction(signal, &former, nullptr);
  }
}

Status Watchdog::reason() const {
  if (signal_ != 0) return Status::interrupted;
  return timeout_ != Seconds::max() && elapsed() >= timeout_ ? Status::timeLimit
                                                             : Status::unfinished;
}

void Watchdog::allow(Seconds patience) {
  unheeded_ = 0;
  patience_ = patience;
}

bool Watchdog::isOverdue() const {
  return Seconds(unheeded_) > std::min(patience_.load(), signal_ != 0 ? grace : forever);
}

void Watchdog::watch(const StopToken& closing) {
  sigset_t none;
  sigemptyset(&none);
  ::pthread_sigmask(SIG_SETMASK, &none, nullptr);  // the program may have inherited a mask

  Seconds signalledAt{};
  Seconds blocked{};
  while (true) {
    const Seconds before = elapsed();
    const bool ending = ending_.stop_requested();
    const int signal = awaitSignal(ending ? tick : timeout_ - before);
    if (closing.stop_requested()) return;
    const Seconds now = elapsed();
    if (signal != 0 && signal_ == 0) {
      signalledAt = now;
      signal_ = signal;
      signalled_.request_stop();
    }
    if (reason() != Status::unfinished) ending_.request_stop();
    if (!ending) continue;

    // Only work that fills a whole tick is excused, or frequent saves would put the end off.
    if (Writing::isUnderWay()) {
      blocked += now - before;
    } else if (busySince.load() - start_ > before) {
      unheeded_ += (now - before).count();
    }
    if (Writing::progressed.exchange(false)) blocked = {};
    if (blocked > grace - brief) Writing::abandon();
    const bool repeated = signal == signal_ && (signal == SIGINT || signal == SIGTERM);
    if (blocked > grace || (repeated && now - signalledAt > echoTime)) end();
    if (isOverdue() && !rescuer_.joinable()) startRescue();
  }
}

// The rescue's writes may block too, so the watching goes on beside it.
void Watchdog::startRescue() try {
  rescuer_ = JoiningThread([this](const StopToken& closing) { rescue(closing); });
} catch (const std::system_error&) {
  end();
}

void Watchdog::rescue(const StopToken& closing) {
  for (; !closing.stop_requested(); std::this_thread::sleep_for(tick)) {
    const Busy busy;
    if (!isOverdue()) continue;  // the job has ended meanwhile
    try {
      if (saveWhatIsFound_) saveWhatIsFound_();
      const Writing writing;
      std::fflush(nullptr);
    } catch (const std::exception& error) {
      end(error.what(), failure);
    } catch (...) {
      // The reader has gone, or takes nothing.
    }
    end();
  }
}

void Watchdog::end() const {
  if (announced) end("", exitStatus());
  end(signal_ != 0 ? "interrupted" : "stopped by --timeout", exitStatus());
}

void Watchdog::end(const std::string& message, int status) const {
  pollfd standardError{STDERR_FILENO, POLLOUT, 0};
  if (!message.empty() && ::poll(&standardError, 1, 0) > 0) {
    const auto line = concat(program_, ": ", message, "\n");
    [[maybe_unused]] const auto written = ::write(STDERR_FILENO, line.data(), line.size());
  }
  if (status == signalBase + SIGINT) dieBy(SIGINT);
  ::_exit(status);
}

}  // namespace backtrack::cli::detail
