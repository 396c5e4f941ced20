#pragma once

#include <filesystem>

#include "checkpoint_format.hpp"
#include "file.hpp"

namespace backtrack::cli::detail {

/// Reads a checkpoint without locking it; it is only ever replaced whole.
CheckpointData readCheckpoint(const std::filesystem::path& path);

/// A checkpoint on disk, locked against other processes.
class CheckpointFile {
 public:
  /// Reads the file if there is one, and refuses it unless it is for this problem and shard.
  CheckpointFile(const std::filesystem::path& path, const Identity& problem, Shard shard);

  bool exists() const { return static_cast<bool>(held_); }
  const CheckpointData& data() const { return data_; }

  void save(const Snapshot& snapshot, const std::optional<OutputMark>& output);

 private:
  std::string name_;
  std::filesystem::path path_;  // with links resolved, so that a link is not replaced
  File held_;
  CheckpointData data_;
};

}  // namespace backtrack::cli::detail
