#include "watchdog.hpp"

#include <fcntl.h>
#include <poll.h>

#include <algorithm>
#include <cstdlib>

namespace backtrack::cli::detail {
namespace {

// `timeout` and `mpirun` send one signal twice, to the process and to its group.
constexpr Seconds echoTime{0.5};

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

// A shell ends its loop only if the program died by SIGINT. This is registered before the
// program's own exit handlers and destructors, so it runs after them.
[[gnu::constructor(101)]] void dieAtExitIfInterrupted() {
  ::on_exit(
      [](int status, void* /*unused*/) {
        if (!interrupted || status != signalBase + SIGINT) return;
        std::fflush(nullptr);
        dieBy(SIGINT);
      },
      nullptr);
}

}  // namespace

Watchdog::Watchdog(std::string program, Seconds timeout)
    : program_(std::move(program)), timeout_(timeout) {
  // The pipe is never closed, since a handler may be running at any time.
  if (watchedProcess.exchange(::getpid()) != ::getpid() &&
      ::pipe2(signalPipe.data(), O_CLOEXEC | O_NONBLOCK) != 0) {
    failWithErrno("cannot watch for signals");
  }
  for (int echo = 0; ::read(signalPipe[0], &echo, sizeof echo) > 0;) continue;
  handledUntil = Clock::time_point::max();
  watcher_ = std::jthread([this](const std::stop_token& closing) { watch(closing); });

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

void Watchdog::watch(const std::stop_token& closing) {
  constexpr Seconds tick{0.02};
  constexpr Seconds brief{0.5};
  constexpr Seconds grace{5};
  sigset_t none{};
  ::pthread_sigmask(SIG_SETMASK, &none, nullptr);  // the program may have inherited a mask

  Seconds signalledAt{};
  Seconds blocked{};
  Seconds unheeded{};
  while (true) {
    const Seconds before = elapsed();
    const bool ending = ending_.stop_requested();
    const int signal = awaitSignal(ending ? tick : timeout_ - before);
    if (closing.stop_requested()) return;
    const Seconds now = elapsed();
    if (signal != 0 && signal_ == 0) {
      signalledAt = now;
      interrupted = signal == SIGINT;
      signal_ = signal;
      signalled_.request_stop();
    }
    if (reason() != Status::unfinished) ending_.request_stop();
    if (!ending) continue;

    (writes > 0 ? blocked : unheeded) += now - before;
    if (blocked > grace - brief) {
      // A signal without SA_RESTART ends the write, and the program can still save.
      Writing::abandoned = true;
      handle(SIGURG, ignore, 0);
      ::tgkill(::getpid(), writer, SIGURG);
    }
    const bool repeated = signal == signal_ && (signal == SIGINT || signal == SIGTERM);
    if (signal_ != 0 && now - signalledAt > (repeated ? echoTime : grace)) end();
    if (blocked > grace || (!patient && unheeded > brief)) end();
  }
}

void Watchdog::end() const {
  pollfd standardError{STDERR_FILENO, POLLOUT, 0};
  if (!announced && ::poll(&standardError, 1, 0) > 0) {
    const auto line =
        concat(program_, signal_ != 0 ? ": interrupted\n" : ": stopped by --timeout\n");
    [[maybe_unused]] const auto written = ::write(STDERR_FILENO, line.data(), line.size());
  }
  if (signal_ == SIGINT) dieBy(SIGINT);
  ::_exit(exitStatus());
}

}  // namespace backtrack::cli::detail
