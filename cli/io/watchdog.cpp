#include "signals.hpp"

#include <pthread.h>
#include <unistd.h>

#include <chrono>

#include "errors.hpp"

namespace backtrack::cli::detail {

// A handler may not touch a stop_source, so the signals are blocked, and one thread waits for them.
Signals::Signals() {
  sigemptyset(&watched_);
  sigaddset(&watched_, SIGINT);
  sigaddset(&watched_, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &watched_, &formerMask_);
  // These two then show as failed writes.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  watcher_ = std::thread([this] { watch(); });
}

Signals::~Signals() {
  closing_ = true;
  pthread_kill(watcher_.native_handle(), SIGINT);
  watcher_.join();
  // After a signal they stay blocked, so that an echo of it cannot change the exit status.
  if (received_ == 0) pthread_sigmask(SIG_SETMASK, &formerMask_, nullptr);
}

void Signals::watch() {
  int signal = 0;
  sigwait(&watched_, &signal);
  if (closing_) return;
  received_ = signal;
  stop_.request_stop();

  // `timeout` and `mpirun` send one signal twice, to the process and to its group.
  const auto echoesEnd = std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
  const timespec grace{5, 0};
  while (sigtimedwait(&watched_, nullptr, &grace) > 0 && !closing_ &&
         std::chrono::steady_clock::now() < echoesEnd) {
  }
  if (!closing_) _exit(exit_status::signalBase + signal);
}

}  // namespace backtrack::cli::detail
