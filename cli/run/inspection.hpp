#pragma once

#include <backtrack/cli/detail/job.hpp>
#include <deque>
#include <mutex>
#include <ostream>

#include "io/command_files.hpp"

namespace backtrack::cli::detail {

class Session;

/// The observers behind --stats, --trace and --tree.
class Inspection : private std::streambuf {
 public:
  explicit Inspection(Session& session) : session_(session) {}

  /// One more worker's observer; null if no option asks for one.
  Inspector* add();

  /// The observer of scenes, which `option` asks for. Those have no tree for Graphviz.
  Inspector& addForScenes(const char* option);

  void openTree();
  /// Writes the tree, unless it was written when it reached its cap.
  void writeTree();
  /// The same, while the search is stuck on another thread.
  void rescueTree();
  std::string levelsText() const;

 private:
  std::streamsize xsputn(const char* text, std::streamsize size) override;

  Session& session_;
  std::mutex mutex_;
  std::deque<Inspector> inspectors_;
  std::ostream traceStream_{this};
  Trace trace_{traceStream_};
  std::optional<TreeRecorder> tree_;
  std::optional<Output> treeFile_;
};

}  // namespace backtrack::cli::detail
