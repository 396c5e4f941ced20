#pragma once

#include <backtrack/cli/detail/job.hpp>
#include <deque>
#include <memory>
#include <optional>
#include <ostream>

#include "file.hpp"
#include "session.hpp"

namespace backtrack::cli::detail {

/// The observers behind --stats, --trace and --tree.
class Inspection {
 public:
  Inspection(Session& session, std::size_t workers);

  /// Null if no option asks for an observer.
  Inspector* inspector(std::size_t worker) {
    return inspectors_.empty() ? nullptr : &inspectors_[worker];
  }

  /// Writes the tree, unless it was written when it reached its cap.
  void writeTree();
  LevelStats levels() const;

 private:
  Session& session_;
  std::deque<Inspector> inspectors_;
  std::unique_ptr<std::streambuf> traceBuffer_;
  std::ostream traceStream_{nullptr};
  std::optional<Trace> trace_;
  std::optional<TreeRecorder> tree_;
  File treeFile_;
};

/// Does --estimate, and gives the exit status.
int printEstimate(Session& session, const Job& job);

}  // namespace backtrack::cli::detail
