#pragma once

#include <backtrack/portability.hpp>
#include <concepts>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace backtrack::scheduling {

/// Three stages over a stream of chunks. `fill` and `deliver` run on one thread at a time and in
/// order, and say whether to go on. `work` runs on all threads; if its results grow large it calls
/// `flush()`, which waits for the chunk's turn, delivers them, and says whether to go on.
template <class S>
concept Stages = requires(S& stages, typename S::Chunk& chunk, bool (*flush)()) {
  { stages.fill(chunk) } -> std::same_as<bool>;
  stages.work(chunk, flush);
  { stages.deliver(chunk) } -> std::same_as<bool>;
  stages.cancel();
};

/// Runs the stages so that the output is the same for any number of threads, in bounded memory.
template <Stages S>
class InOrder {
 public:
  InOrder(S& stages, std::size_t threads) : stages_(stages), threads_(threads) {}

  void run() {
    std::vector<std::thread> others;
    guarded([&] {
      while (others.size() + 1 < threads_) others.emplace_back([this] { loop(); });
    });
    loop();
    for (std::thread& thread : others) thread.join();
    if (error_) std::rethrow_exception(error_);
  }

 private:
  using Chunk = typename S::Chunk;

  void loop() {
    guarded([&] {
      for (Chunk chunk; step(chunk);) continue;
    });
  }

  /// The first exception ends the run, and is thrown again once the threads have stopped.
  template <std::invocable Action>
  void guarded(Action action) {
    try {
      action();
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (!error_) error_ = std::current_exception();
      end();
    }
  }

  bool step(Chunk& chunk) {
    std::size_t ticket = 0;
    {
      const std::lock_guard lock(fillMutex_);
      if (!stages_.fill(chunk)) return false;
      ticket = filled_++;
    }
    stages_.work(chunk, [&] {
      std::unique_lock lock(mutex_);
      turned_.wait(lock, [&] { return ended_ || turn_ == ticket; });
      return deliver(chunk);
    });

    std::unique_lock lock(mutex_);
    turned_.wait(lock, [&] { return ended_ || ticket < turn_ + 8 * threads_; });
    if (ticket != turn_) {
      early_.emplace(ticket, std::exchange(chunk, {}));
      return !ended_;
    }
    deliver(chunk);
    while (auto next = early_.extract(++turn_)) deliver(next.mapped());
    turned_.notify_all();
    return !ended_;
  }

  bool deliver(Chunk& chunk) {
    if (!ended_ && !stages_.deliver(chunk)) end();
    return !ended_;
  }

  void end() {
    ended_ = true;
    stages_.cancel();
    turned_.notify_all();
  }

  S& stages_;
  std::size_t threads_;
  std::mutex fillMutex_;
  std::size_t filled_ = 0;

  std::mutex mutex_;  // guards all that follows
  std::condition_variable turned_;
  std::size_t turn_ = 0;
  std::map<std::size_t, Chunk> early_;
  bool ended_ = false;
  std::exception_ptr error_;
};

}  // namespace backtrack::scheduling
