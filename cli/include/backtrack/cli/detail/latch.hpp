#pragma once

#include <atomic>
#include <chrono>
#include <thread>

namespace backtrack::cli::detail {

/// Guards what a searching thread has found, which the watchdog takes away if that thread gets
/// stuck. It is locked for every solution and contended at most once, so it is cheaper than a
/// mutex. A copy starts unlocked.
class Latch {
 public:
  Latch() = default;
  Latch(const Latch& /*other*/) noexcept {}
  Latch& operator=(const Latch& /*other*/) noexcept { return *this; }

  void lock() {
    while (!tryLock()) pause();
  }
  void unlock() { held_.store(false, std::memory_order_release); }

  /// Locks it for good. False if its thread is stuck while it holds it.
  bool seize() {
    for (int tries = 0; tries < 100; ++tries, pause()) {
      if (tryLock()) return true;
    }
    return false;
  }

 private:
  bool tryLock() { return !held_.exchange(true, std::memory_order_acquire); }
  static void pause() { std::this_thread::sleep_for(std::chrono::milliseconds(1)); }

  std::atomic<bool> held_ = false;
};

}  // namespace backtrack::cli::detail
