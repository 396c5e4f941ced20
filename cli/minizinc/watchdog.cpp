#include "watchdog.hpp"

#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

namespace backtrack::flatzinc {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// MiniZinc follows SIGTERM with SIGKILL after 200 ms, so these two must add up to less.
constexpr auto betweenLooks = 10ms;
constexpr auto timeToStop = 100ms;
constexpr unsigned secondsToWrite = 5;
// `timeout` sends one signal twice, to the process and to its group.
constexpr auto echoTime = 500ms;

std::atomic<int> firstSignal = 0;
std::atomic<Clock::time_point> echoesUntil = Clock::time_point::max();

void unblock(int signal) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, signal);
  ::pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

void handle(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  ::sigaction(signal, &action, nullptr);
  unblock(signal);
}

bool hasDefaultAction(int signal) {
  struct sigaction action {};
  ::sigaction(signal, nullptr, &action);
  return action.sa_handler == SIG_DFL;
}

void dieBy(int signal) {
  handle(signal, SIG_DFL);
  std::raise(signal);
}

void noteSignal(int signal) {
  if (int none = 0; firstSignal.compare_exchange_strong(none, signal)) {
    echoesUntil = Clock::now() + echoTime;
  } else if ((signal == SIGINT || signal == SIGTERM) && Clock::now() > echoesUntil.load()) {
    dieBy(signal);
  }
}

/// Part of the answer is unwritten, so the status is not 0.
void abandonOutput(int /*alarm*/) {
  constexpr std::string_view message =
      "fzn-backtrack: stopped with its output unfinished, since nothing reads it\n";
  // Standard error may be the same full pipe.
  if (pollfd standardError{STDERR_FILENO, POLLOUT, 0}; ::poll(&standardError, 1, 0) > 0) {
    [[maybe_unused]] const auto written = ::write(STDERR_FILENO, message.data(), message.size());
  }
  // A shell ends its loop only if the program died by SIGINT.
  if (firstSignal == SIGINT) dieBy(SIGINT);
  constexpr int signalBase = 128;
  ::_exit(firstSignal != 0 ? signalBase + firstSignal : errorStatus);
}

}  // namespace

StopToken startWatchdog(Report& report, std::optional<std::chrono::milliseconds> timeLimit) {
  for (const int signal : {SIGINT, SIGTERM}) handle(signal, noteSignal);
  // One of these that is ignored, as under nohup, stays so.
  for (const int signal : {SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU}) {
    if (hasDefaultAction(signal)) handle(signal, noteSignal);
  }
  const Seconds limit = timeLimit ? Seconds(*timeLimit) : Seconds::max();
  const StopSource source;
  const auto watch = [&report, limit, source = source]() mutable {
    while (firstSignal == 0 && report.elapsed() < limit)
      std::this_thread::sleep_for(std::min<Seconds>(betweenLooks, limit - report.elapsed()));
    handle(SIGALRM, abandonOutput);
    ::alarm(secondsToWrite);
    source.request_stop();
    std::this_thread::sleep_for(timeToStop);
    report.finish(false);
  };
  try {
    std::thread(watch).detach();
  } catch (const std::system_error&) {
    report.fail("cannot start a thread; allow more memory or more processes");
  }
  return source.get_token();
}

}  // namespace backtrack::flatzinc
