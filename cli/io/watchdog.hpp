#pragma once

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <map>
#include <thread>

#include "errors.hpp"

namespace backtrack::cli::detail {

/// Turns the timeout, and the signals that end a job, into requests to stop. It ends a program that
/// does not stop: after half a second if nothing can be lost yet, and otherwise after five seconds
/// of a signal or of blocked writes.
class Watchdog {
 public:
  /// Marks a write, which may block, for as long as it lives.
  struct Writing {
    Writing() { ++writes, writer = ::gettid(); }
    ~Writing() { --writes; }
    static inline std::atomic<bool> abandoned = false;  // it has blocked for too long
  };

  Watchdog(std::string program, Seconds timeout);
  ~Watchdog();

  std::stop_token onSignal() const { return signalled_.get_token(); }
  std::stop_token onSignalOrTimeout() const { return ending_.get_token(); }
  Seconds elapsed() const { return Clock::now() - start_; }

  /// `interrupted`, `timeLimit` or `unfinished`.
  Status reason() const;
  int exitStatus() const { return signal_ != 0 ? signalBase + signal_ : stopped; }

  std::atomic<bool> patient = false;    // the program keeps to the limits, and has work to save
  std::atomic<bool> announced = false;  // it has said why it stops

 private:
  static inline std::atomic<int> writes = 0;
  static inline std::atomic<pid_t> writer = 0;

  void watch(const std::stop_token& closing);
  [[noreturn]] void end() const;

  std::string program_;
  Seconds timeout_;
  Clock::time_point start_ = Clock::now();
  std::stop_source signalled_;
  std::stop_source ending_;
  std::atomic<int> signal_ = 0;
  std::map<int, struct sigaction> formerActions_;
  std::jthread watcher_;
};

}  // namespace backtrack::cli::detail
