#include "checkpoint_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <backtrack/scheduling/fingerprint.hpp>
#include <charconv>

#include "watchdog.hpp"

namespace backtrack::cli {
namespace detail {
namespace {

namespace fs = std::filesystem;

CheckpointData readFrom(const File& file) {
  constexpr std::uint64_t largest = std::uint64_t{1} << 30;
  constexpr std::size_t glance = 64;
  if (!file.isRegular() || file.size() > largest ||
      file.readAt(0, glance).find('{') == std::string::npos) {
    fail(file.name(), " is not a checkpoint");
  }
  return decode(file.readAt(0, file.size()), file.name());
}

/// Whether a name is `prefix` and then a process's number and "-0", as in "run.json.4711-0".
bool isFallbackName(std::string_view name, const std::string& prefix) {
  const std::size_t digits = name.find_first_not_of("0123456789", prefix.size()) - prefix.size();
  return name.starts_with(prefix) && digits >= 1 && digits <= 7 &&
         name.substr(prefix.size() + digits) == "-0";
}

}  // namespace

// The lock is on the file itself, so that a crash leaves no lock behind. Each new version is locked
// before it takes the name, and a lock counts only while its file still has that name.
CheckpointFile::CheckpointFile(const fs::path& path, const Identity& problem)
    : name_(path.string()), path_(resolved(path)), data_{stored(problem)} {
  std::error_code ignored;
  if (!fs::exists(path_, ignored)) return;

  const bool writable = ::access(path_.c_str(), W_OK) == 0 && fs::is_regular_file(path_);
  held_ = File(path, (writable ? O_RDWR : O_RDONLY) | O_NONBLOCK);
  if (!held_.tryLock() || !held_.isAt(path_)) fail(name_, " is in use by another process");

  CheckpointData saved = readFrom(held_);
  const char* const changed =
      "the model has changed; undo the change to go on, or delete the checkpoint to start again";
  if (const auto how = difference(saved.problem, data_.problem, changed); !how.empty()) {
    fail(name_, " is from another problem: ", how);
  }
  if (!writable && !saved.snapshot.finished()) fail("cannot write ", name_, ": it is read-only");
  data_ = std::move(saved);
}

/// A stray is what a killed save left: it has a temporary's name, nobody holds it, and it begins as
/// this shard's checkpoints do, as far as it goes. Any other file is somebody's.
void CheckpointFile::removeStrays() const {
  const std::string ours = encode(data_);
  const std::string opening = ours.substr(0, ours.find('}', ours.find("\n  \"shard\"")));
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(path_.parent_path(), ignored)) {
    const std::string name = entry.path().string();
    if (name != temporaryOf(path_) && !isFallbackName(name, path_.string() + ".")) continue;
    const File stray(::open(name.c_str(), O_RDWR | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC), name);
    if (!stray || !stray.isRegular() || (!stray.tryLock() && !stray.isAt(path_))) continue;
    std::string start = stray.readAt(0, opening.size());
    start.erase(start.find_last_not_of('\0') + 1);  // a crash can leave zeros
    if (opening.starts_with(start)) ::unlink(name.c_str());
  }
}

void CheckpointFile::save(const Snapshot& snapshot, const std::optional<OutputMark>& output) {
  const Watchdog::Busy busy;
  // Where locks do not work, another run shows by having saved a new file under this name.
  std::error_code ignored;
  if (exists() && fs::exists(path_, ignored) && !held_.isAt(path_)) {
    fail(name_, " is in use by another process");
  }
  data_.snapshot = snapshot;
  data_.output = output;
  if (!std::exchange(saved_, true)) removeStrays();

  struct stat former {};
  former.st_mode = 0666;
  if (exists()) ::fstat(held_.descriptor(), &former);
  const mode_t mode = former.st_mode & 07777;
  File next;
  for (const auto& name : {temporaryOf(path_), concat(path_.string(), ".", ::getpid(), "-0")}) {
    if (!next) next = File(::open(name.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode), name);
  }
  if (!next) failWithErrno("cannot write ", name_);
  try {
    next.tryLock();
    if (exists()) {
      [[maybe_unused]] const int refused =
          ::fchown(next.descriptor(), former.st_uid, former.st_gid);
      ::fchmod(next.descriptor(), mode);
    }
    next.writeInPieces(encode(data_));
    next.sync();
    // Unlike rename, link fails if another process has just made the file.
    if (!exists() && ::link(next.name().c_str(), path_.c_str()) == 0) {
      ::unlink(next.name().c_str());
    } else if (!exists() && errno == EEXIST) {
      fail(name_, " is in use by another process");
    } else if (::rename(next.name().c_str(), path_.c_str()) != 0) {
      failWithErrno("cannot write ", name_);
    }
  } catch (...) {
    ::unlink(next.name().c_str());
    throw;
  }
  held_ = std::move(next);
  syncFolderOf(path_);
}

void CheckpointFile::saveFinished(Snapshot start, const std::string& count) {
  Snapshot finished = std::move(start);
  finished.remaining.clear();
  const char* const end = count.data() + count.size();
  if (std::from_chars(count.data(), end, finished.solutions) != std::from_chars_result{end, {}}) {
    finished.solutions = unlimited;
    data_.hugeCount = count;
  }
  save(finished, std::nullopt);
}

}  // namespace detail

Checkpoint::Checkpoint(const std::filesystem::path& path, const Identity& identity)
    : file_(std::make_shared<detail::CheckpointFile>(path, identity)) {
  if (!snapshot().finished()) save(snapshot());
}

Snapshot Checkpoint::snapshot() const {
  Snapshot saved = file_->data().snapshot;
  if (!saved.fingerprint) saved.fingerprint.emplace();  // for the search to fill in
  return saved;
}

void Checkpoint::save(const Snapshot& snapshot) const { file_->save(snapshot, std::nullopt); }

std::string detail::mergedCount(const std::vector<std::string>& files) {
  // A checkpoint is only ever replaced whole, so reading one needs no lock.
  const auto read = [](const std::string& file) {
    return readFrom(File(file, O_RDONLY | O_NONBLOCK));
  };
  if (files.empty()) fail("there is no checkpoint to merge");
  const CheckpointData first = read(files.front());
  const std::uint64_t shards = first.snapshot.shard.value_or(Shard{}).count;
  std::map<std::uint64_t, std::string> fileOfShard;
  const char* const changed =
      "the model has changed between them; delete those of the older model, and run them again";
  Fingerprint longest;  // all that agree with it agree with each other
  std::string fileOfLongest;
  Stats total;
  for (const auto& file : files) {
    const CheckpointData data = read(file);
    const auto [index, count] = data.snapshot.shard.value_or(Shard{});
    const auto shard = concat("shard ", index, "/", count);
    if (const auto how = difference(data.problem, first.problem, changed); !how.empty()) {
      fail(file, " is from another problem than ", files.front(), ": ", how);
    }
    const Fingerprint fingerprint = data.snapshot.fingerprint.value_or(Fingerprint{});
    if (!scheduling::mayBeOneTree(fingerprint, longest)) {
      fail(file, " is from another problem than ", fileOfLongest, ": ", changed);
    }
    if (fingerprint.size() > longest.size()) {
      longest = fingerprint;
      fileOfLongest = file;
    }
    if (count != shards) fail(file, " is ", shard, ", but ", files.front(), " is one of ", shards);
    if (const auto [known, isNew] = fileOfShard.emplace(index, file); !isNew) {
      fail(shard, " is given twice: ", known->second, " and ", file);
    }
    if (!data.snapshot.finished()) fail(file, " is unfinished: run ", shard, " again");
    total += {.solutions = data.snapshot.solutions};
  }
  for (std::uint64_t index = 1; index <= shards; ++index) {
    if (!fileOfShard.contains(index)) fail("shard ", index, "/", shards, " is missing");
  }
  return first.hugeCount.empty() ? std::to_string(total.solutions) : first.hugeCount;
}

}  // namespace backtrack::cli
