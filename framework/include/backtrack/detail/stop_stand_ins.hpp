#pragma once

// As much of <stop_token> and std::jthread as Backtrack uses.

#include <atomic>
#include <concepts>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

namespace backtrack::detail::stand_ins {

struct StopState {
  std::atomic<bool> requested = false;
  std::recursive_mutex mutex;  // held while callbacks run, so that none outlives its owner
  std::list<std::function<void()>> callbacks;
};

class StopToken {
 public:
  StopToken() = default;
  explicit StopToken(std::shared_ptr<StopState> state) : state_(std::move(state)) {}

  // NOLINTBEGIN(readability-identifier-naming): the standard's names
  bool stop_requested() const { return state_ && state_->requested; }
  bool stop_possible() const { return state_ != nullptr; }
  // NOLINTEND(readability-identifier-naming)
  bool operator==(const StopToken&) const = default;

 private:
  template <std::invocable>
  friend class StopCallback;

  std::shared_ptr<StopState> state_;
};

class StopSource {
 public:
  // NOLINTBEGIN(readability-identifier-naming): the standard's names
  StopToken get_token() const { return StopToken(state_); }
  bool stop_requested() const { return state_->requested; }

  bool request_stop() const {
    const std::lock_guard lock(state_->mutex);
    if (state_->requested.exchange(true)) return false;
    for (const auto& callback : state_->callbacks) callback();
    return true;
  }
  // NOLINTEND(readability-identifier-naming)

 private:
  std::shared_ptr<StopState> state_ = std::make_shared<StopState>();
};

/// Calls its function when a stop is requested, or at once if one was.
template <std::invocable Callback>
class StopCallback {
 public:
  StopCallback(const StopToken& token, Callback callback) {
    if (!token.state_) return;
    const std::lock_guard lock(token.state_->mutex);
    if (token.stop_requested()) {
      callback();
      return;
    }
    state_ = token.state_;
    place_ = state_->callbacks.emplace(state_->callbacks.end(), std::move(callback));
  }
  StopCallback(const StopCallback&) = delete;
  StopCallback& operator=(const StopCallback&) = delete;

  ~StopCallback() {
    if (!state_) return;
    const std::lock_guard lock(state_->mutex);
    state_->callbacks.erase(place_);
  }

 private:
  std::shared_ptr<StopState> state_;
  std::list<std::function<void()>>::iterator place_;
};

/// A thread that is asked to stop, and joined, when it is destroyed or replaced.
class JoiningThread {
 public:
  JoiningThread() = default;
  template <std::invocable Work>
  explicit JoiningThread(Work work) : thread_(std::move(work)) {}
  template <std::invocable<StopToken> Work>
  explicit JoiningThread(Work work) {
    thread_ = std::thread(std::move(work), source_.get_token());
  }

  JoiningThread(JoiningThread&&) noexcept = default;
  JoiningThread& operator=(JoiningThread&& other) noexcept {
    finish();
    source_ = std::move(other.source_);
    thread_ = std::move(other.thread_);
    return *this;
  }
  ~JoiningThread() { finish(); }

  bool joinable() const { return thread_.joinable(); }
  void join() { thread_.join(); }
  void request_stop() const { source_.request_stop(); }  // NOLINT(readability-identifier-naming)

 private:
  void finish() {
    if (!joinable()) return;
    request_stop();
    join();
  }

  StopSource source_;
  std::thread thread_;
};

}  // namespace backtrack::detail::stand_ins
