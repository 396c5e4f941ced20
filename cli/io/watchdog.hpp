#pragma once

#include <atomic>
#include <csignal>
#include <stop_token>
#include <thread>

namespace backtrack::cli::detail {

/// Turns SIGINT and SIGTERM into a stop request while it lives. Make it before any other thread.
/// A program that does not end within a few seconds, such as one blocked on a full pipe, or that
/// gets a second signal, is ended at once.
class Signals {
 public:
  Signals();
  Signals(const Signals&) = delete;
  Signals& operator=(const Signals&) = delete;
  ~Signals();

  std::stop_token token() const { return stop_.get_token(); }
  /// The signal that came, or 0.
  int received() const { return received_; }

 private:
  void watch();

  sigset_t watched_{};
  sigset_t formerMask_{};
  std::stop_source stop_;
  std::atomic<int> received_ = 0;
  std::atomic<bool> closing_ = false;
  std::thread watcher_;
};

}  // namespace backtrack::cli::detail
