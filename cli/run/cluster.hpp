#pragma once

#include <backtrack/cli/detail/job.hpp>

namespace backtrack::cli::detail {

/// Processes that run the same command. The leader schedules, as it would for threads, and has a
/// worker in each of the others. The driver knows no more of MPI than this.
class Cluster {
 public:
  virtual ~Cluster() = default;

  virtual std::size_t size() const = 0;
  virtual bool isLeader() const = 0;

  /// Only the leader can read standard input, so it passes what it reads on.
  virtual void sendInput(const std::string& text) = 0;
  virtual std::string receiveInput() = 0;

  /// On the leader: a worker that has another process, from 1, do the work.
  virtual TextWorker remoteWorker(std::size_t process) = 0;
  /// On the others: does the leader's tasks until it has no more.
  virtual void serve(const TextWorker& worker) = 0;
};

/// Set in a program that links backtrack::mpi.
inline std::unique_ptr<Cluster> (*joinCluster)() = nullptr;

}  // namespace backtrack::cli::detail
