#include "file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "watchdog.hpp"

namespace backtrack::cli::detail {
namespace {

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

std::filesystem::path resolved(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::path known = fs::weakly_canonical(fs::current_path() / path, error);
  if (error) fail("cannot use ", path.string(), ": ", error.message());
  return fs::is_symlink(known, error) ? resolved(known.parent_path() / fs::read_symlink(known))
                                      : known;
}

void syncFolderOf(const std::filesystem::path& path) {
  // A folder that may be written but not read cannot be opened, and is left to the system.
  const auto folder = path.parent_path();
  if (const File file(::open(folder.c_str(), O_RDONLY | O_CLOEXEC), folder.string()); file)
    file.sync();
}

File::File(const std::filesystem::path& path, int flags)
    : File(::open(path.c_str(), flags | O_CLOEXEC), path.string()) {
  if (descriptor_ < 0) failWithErrno("cannot open ", name_);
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
  const Watchdog::Writing writing;
  while (!bytes.empty()) {
    if (Watchdog::Writing::abandoned && !isRegular()) throw Stopped{};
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

void File::writeInPieces(std::string_view bytes) const {
  constexpr std::size_t piece = 1 << 14;
  for (std::size_t done = 0; done < bytes.size(); done += piece) {
    write(bytes.substr(done, piece));
    Watchdog::Writing::progressed = true;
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
