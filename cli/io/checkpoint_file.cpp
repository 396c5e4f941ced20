#include "checkpoint_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "errors.hpp"

namespace backtrack::cli {
namespace detail {
namespace {

CheckpointData readFrom(const File& file, const std::string& name) {
  constexpr std::uint64_t largest = std::uint64_t{1} << 30;
  constexpr std::size_t glance = 64;
  if (!file.isRegular() || file.size() > largest ||
      file.readAt(0, glance).find('{') == std::string::npos) {
    fail(name, " is not a checkpoint");
  }
  return decode(file.readAt(0, file.size()), name);
}

[[noreturn]] void refuseInUse(const std::string& name) {
  fail(name, " is in use by another process");
}

}  // namespace

CheckpointData readCheckpoint(const std::filesystem::path& path) {
  return readFrom(File(path, O_RDONLY | O_NONBLOCK), path.string());
}

// The lock is on the file itself, so that a crash leaves nothing to clean up. Each new version is
// locked before it takes the name, and a lock counts only while its file still has that name.
CheckpointFile::CheckpointFile(const std::filesystem::path& path, const Identity& problem,
                               Shard shard)
    : name_(path.string()), data_{stored(problem), shard} {
  std::error_code error;
  path_ = std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
  if (error) fail("cannot write ", name_, ": ", error.message());
  if (!std::filesystem::exists(path_)) return;

  const bool writable =
      ::access(path_.c_str(), W_OK) == 0 && std::filesystem::is_regular_file(path_);
  held_ = File(path, (writable ? O_RDWR : O_RDONLY) | O_NONBLOCK);
  if (!held_.tryLock() || !held_.isAt(path_)) refuseInUse(name_);

  CheckpointData saved = readFrom(held_, name_);
  if (const auto how = difference(saved.problem, data_.problem); !how.empty()) {
    fail(name_, " is from another problem: ", how);
  }
  if (saved.shard != shard) {
    fail(name_, " is for shard ", saved.shard.index, "/", saved.shard.count, ", not ", shard.index,
         "/", shard.count);
  }
  if (!writable && !saved.snapshot.finished()) fail("cannot write ", name_, ": it is read-only");
  data_ = std::move(saved);
}

void CheckpointFile::save(const Snapshot& snapshot, const std::optional<OutputMark>& output) {
  data_.snapshot = snapshot;
  data_.output = output;
  // Only the holder of the lock uses the fixed name, so crashes leave at most one such file.
  File next = exists() ? File(path_.string() + ".saving", O_RDWR | O_CREAT | O_TRUNC)
                       : File::temporary(path_);
  try {
    next.tryLock();
    next.write(encode(data_));
    next.sync();
    // Unlike rename, link fails if another process has just made the file.
    if (!exists() && ::link(next.name().c_str(), path_.c_str()) == 0) {
      ::unlink(next.name().c_str());
    } else if (!exists() && errno == EEXIST) {
      refuseInUse(name_);
    } else if (::rename(next.name().c_str(), path_.c_str()) != 0) {
      failWithErrno("cannot write ", name_);
    }
  } catch (...) {
    ::unlink(next.name().c_str());
    throw;
  }
  held_ = std::move(next);
  File(path_.parent_path(), O_RDONLY).sync();
}

}  // namespace detail

Checkpoint::Checkpoint(const std::filesystem::path& path, const Identity& identity)
    : file_(std::make_shared<detail::CheckpointFile>(path, identity, Shard{})) {
  if (!snapshot().finished()) save(snapshot());
}

Snapshot Checkpoint::snapshot() const { return file_->data().snapshot; }
void Checkpoint::save(const Snapshot& snapshot) const { file_->save(snapshot, std::nullopt); }

}  // namespace backtrack::cli
