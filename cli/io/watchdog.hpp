#pragma once

#include <pthread.h>

#include <atomic>
#include <csignal>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <thread>

#include "errors.hpp"

namespace backtrack::cli::detail {

/// Turns the timeout, and the signals that end a job, into requests to stop. It ends a program that
/// does not stop, as when a model is stuck in one step, or a write is blocked.
class Watchdog {
 public:
  // How long a program may go on after it is asked to stop.
  static constexpr Seconds brief{0.6};
  static constexpr Seconds grace{5};
  static constexpr Seconds forever = Seconds::max();  ///< After a signal it is only `grace`.

  /// Marks a write, which may block, for as long as it lives.
  class Writing {
   public:
    Writing();
    ~Writing();

    static bool isUnderWay();
    /// Makes each blocked write fail, so that the program can still save.
    static void abandon();

    static inline std::atomic<bool> abandoned = false;   // it has blocked for too long
    static inline std::atomic<bool> progressed = false;  // so its time starts again

   private:
    static inline std::mutex mutex;
    static inline std::list<pthread_t> writers;
    std::list<pthread_t>::iterator place_;
  };

  /// Marks the driver's own work on the results, a checkpoint or a tree. That is never cut off for
  /// being slow, and only one thread does it at a time.
  class Busy {
   public:
    Busy();
    ~Busy();

   private:
    static inline std::recursive_mutex mutex;
    static inline int depth = 0;
  };

  /// While it lives, the watchdog calls `saveWhatIsFound` before it ends the program. That runs on
  /// a thread of its own, which is Busy from then on.
  class Rescue {
   public:
    Rescue(Watchdog& watchdog, std::function<void()> saveWhatIsFound);
    ~Rescue();

   private:
    Watchdog& watchdog_;
    std::function<void()> former_;
  };

  Watchdog(std::string program, Seconds timeout);
  ~Watchdog();

  StopToken onSignal() const { return signalled_.get_token(); }
  StopToken onSignalOrTimeout() const { return ending_.get_token(); }
  Seconds elapsed() const { return Clock::now() - start_; }

  /// `interrupted`, `timeLimit` or `unfinished`.
  Status reason() const;
  int exitStatus() const { return signal_ != 0 ? signalBase + signal_ : stopped; }

  /// Gives the program that long to stop, from now or from when it is asked to.
  void allow(Seconds patience);

  /// A shell ends its loop only if the program died by SIGINT. So if the last command's status is
  /// that of SIGINT, the program dies by it once its exit handlers have run.
  static void noteExitStatus(int status);

  std::atomic<bool> announced = false;  // it has said why it stops

 private:
  static inline std::atomic<Clock::time_point> busySince = Clock::time_point::max();

  void watch(const StopToken& closing);
  bool isOverdue() const;
  void startRescue();
  void rescue(const StopToken& closing);
  [[noreturn]] void end() const;
  [[noreturn]] void end(const std::string& message, int status) const;

  std::string program_;
  Seconds timeout_;
  Clock::time_point start_ = Clock::now();
  StopSource signalled_;
  StopSource ending_;
  std::atomic<int> signal_ = 0;
  std::map<int, struct sigaction> formerActions_;
  std::atomic<Seconds> patience_ = brief;
  std::atomic<double> unheeded_ = 0;  // seconds for which the program has not stopped
  std::function<void()> saveWhatIsFound_;
  JoiningThread rescuer_;
  JoiningThread watcher_;
};

}  // namespace backtrack::cli::detail
