#include "file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "errors.hpp"

namespace backtrack::cli::detail {
namespace {

constexpr mode_t ordinaryPermissions = 0666;

struct stat statusOf(const File& file) {
  struct stat status {};
  if (::fstat(file.descriptor(), &status) != 0) failWithErrno("cannot use ", file.name());
  return status;
}

}  // namespace

void reserveStandardDescriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(descriptor, F_GETFD) >= 0) continue;
    ::open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

File::File(const std::filesystem::path& path, int flags)
    : descriptor_(::open(path.c_str(), flags | O_CLOEXEC, ordinaryPermissions)),
      name_(path.string()) {
  if (descriptor_ < 0) failWithErrno(flags & O_CREAT ? "cannot write " : "cannot open ", name_);
}

File File::standardInput() { return {STDIN_FILENO, "standard input"}; }
File File::standardOutput() { return {STDOUT_FILENO, "standard output"}; }
File File::standardError() { return {STDERR_FILENO, "standard error"}; }

File File::temporary(const std::filesystem::path& prefix) {
  for (int attempt = 0;; ++attempt) {
    std::string name = concat(prefix.string(), ".", ::getpid(), "-", attempt);
    const int flags = O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC;
    const int descriptor = ::open(name.c_str(), flags, ordinaryPermissions);
    if (descriptor >= 0) return {descriptor, std::move(name)};
    if (errno != EEXIST) failWithErrno("cannot write ", prefix.string());
  }
}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(name_, other.name_);
  return *this;
}

File::~File() {
  if (descriptor_ > STDERR_FILENO) ::close(descriptor_);
}

bool File::isRegular() const { return S_ISREG(statusOf(*this).st_mode); }
std::uint64_t File::size() const { return statusOf(*this).st_size; }

bool File::isAt(const std::filesystem::path& path) const {
  const struct stat mine = statusOf(*this);
  struct stat other {};
  return ::stat(path.c_str(), &other) == 0 && other.st_dev == mine.st_dev &&
         other.st_ino == mine.st_ino;
}

bool File::tryLock() const {
  // A cluster's file system may have no locks at all, and must not stop the search.
  return ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

std::string File::readAt(std::uint64_t offset, std::size_t length) const {
  std::string bytes(length, '\0');
  std::size_t done = 0;
  while (done < length) {
    const auto got =
        ::pread(descriptor_, bytes.data() + done, length - done, static_cast<off_t>(offset + done));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) failWithErrno("cannot read ", name_);
    if (got > 0) done += got;
  }
  bytes.resize(done);
  return bytes;
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const auto written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EPIPE) {
      throw ClosedPipe{};
    } else if (errno == EAGAIN) {
      pollfd waiting{descriptor_, POLLOUT, 0};
      ::poll(&waiting, 1, -1);
    } else if (errno != EINTR) {
      failWithErrno("cannot write to ", name_);
    }
  }
}

void File::truncate(std::uint64_t length) const {
  const auto end = static_cast<off_t>(length);
  if (::ftruncate(descriptor_, end) != 0 || ::lseek(descriptor_, end, SEEK_SET) < 0) {
    failWithErrno("cannot write to ", name_);
  }
}

void File::sync() const {
  if (::fsync(descriptor_) != 0 && errno != EINVAL) failWithErrno("cannot sync ", name_);
}

void File::close() {
  if (descriptor_ > STDERR_FILENO && ::close(std::exchange(descriptor_, -1)) != 0) {
    failWithErrno("cannot write to ", name_);
  }
}

}  // namespace backtrack::cli::detail
