#pragma once

#include <list>
#include <mutex>

namespace backtrack::cli::detail {

/// The pieces of work that the threads are in the middle of, so that what they have found can be
/// written even if one of them never returns.
template <class Piece>
class WorkInProgress {
 public:
  /// Lists a piece for as long as it lives.
  class Entry {
   public:
    Entry(WorkInProgress& all, Piece piece) : all_(all) {
      const std::lock_guard lock(all_.mutex_);
      place_ = all_.pieces_.insert(all_.pieces_.end(), piece);
    }
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    ~Entry() {
      const std::lock_guard lock(all_.mutex_);
      all_.pieces_.erase(place_);
    }

   private:
    WorkInProgress& all_;
    typename std::list<Piece>::iterator place_;
  };

  /// After this no thread can begin or finish a piece, so the process must end.
  const std::list<Piece>& seize() {
    mutex_.lock();
    return pieces_;
  }

 private:
  std::mutex mutex_;
  std::list<Piece> pieces_;
};

}  // namespace backtrack::cli::detail
