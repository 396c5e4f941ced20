#pragma once

#include "checkpoint_format.hpp"
#include "file.hpp"

namespace backtrack::cli::detail {

/// Where a checkpoint is written before it takes its name.
inline std::string temporaryOf(const std::filesystem::path& path) {
  return path.string() + ".saving";
}

/// A checkpoint on disk, locked against other processes.
class CheckpointFile {
 public:
  /// Reads the file if there is one, and refuses it unless it is for this problem.
  CheckpointFile(const std::filesystem::path& path, const Identity& problem);

  bool exists() const { return static_cast<bool>(held_); }
  const CheckpointData& data() const { return data_; }

  void save(const Snapshot& snapshot, const std::optional<OutputMark>& output);
  /// Saves all that `start` has left as searched, with a count of any size.
  void saveFinished(Snapshot start, const std::string& count);

 private:
  void removeStrays() const;

  std::string name_;
  std::filesystem::path path_;  // with links resolved, so that a link is not replaced
  File held_;
  CheckpointData data_;
  bool saved_ = false;
};

}  // namespace backtrack::cli::detail
