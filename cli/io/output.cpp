#include <fcntl.h>
#include <unistd.h>

#include "checkpoint_file.hpp"
#include "command_files.hpp"

namespace backtrack::cli::detail {
namespace {

namespace fs = std::filesystem;

/// Devices and pipes hold nothing, and may be shared.
bool nameOneFile(const fs::path& one, const fs::path& other) {
  std::error_code ignored;
  if (fs::exists(one, ignored))
    return fs::is_regular_file(one) && fs::equivalent(one, other, ignored);
  return !fs::exists(other, ignored) && resolved(one) == resolved(other);
}

}  // namespace

void expectSeparateFiles(const CommonOptions& options, const std::string& input) {
  const bool redirected = options.output.value_or("-") == "-";
  std::vector<std::pair<std::string, fs::path>> written{
      {redirected ? "standard output" : "--output", redirected ? "/dev/stdout" : *options.output}};
  if (options.tree) written.emplace_back("--tree", *options.tree);
  if (options.checkpoint) {
    written.emplace_back("--checkpoint", *options.checkpoint);
    written.emplace_back("the checkpoint's temporary", temporaryOf(resolved(*options.checkpoint)));
  }
  for (auto one = written.begin(); one != written.end(); ++one) {
    const auto& [role, path] = *one;
    if (path.empty()) fail("a file's name cannot be empty");
    if (!input.empty() && nameOneFile(input == "-" ? "/dev/stdin" : input, path)) {
      fail(input == "-" ? "standard input" : input, " is an input, and would be overwritten as ",
           role);
    }
    for (auto other = written.begin(); other != one; ++other) {
      if (nameOneFile(other->second, path))
        fail(other->first, " needs a file of its own: it is also ", role);
    }
  }
}

Output::Output(const std::string& path, bool readable, const Watchdog& watchdog)
    : File(File::standardOutput()) {
  if (path == "-" || (path == "/dev/stdout" && !readable)) return;
  std::error_code ignored;
  const bool isNew = !fs::exists(path, ignored);
  const int access = readable && (isNew || fs::is_regular_file(path)) ? O_RDWR : O_WRONLY;
  // Opening a pipe fails at once while it has no reader, where a blocking call could not be ended.
  int descriptor = -1;
  while ((descriptor = ::open(path.c_str(), access | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0666)) < 0) {
    if (errno != ENXIO || !fs::is_fifo(path, ignored)) failWithErrno("cannot write ", path);
    if (watchdog.reason() != Status::unfinished) throw Stopped{};
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  File::operator=(File(descriptor, path));
  if (isRegular() && (!tryLock() || !isAt(path))) fail(path, " is in use by another process");
  if (isNew && size() == 0) unusedNewFile_ = resolved(path);
}

void Output::removeIfUnused() const {
  if (!unusedNewFile_.empty()) ::unlink(unusedNewFile_.c_str());
}

void Output::rewind(std::uint64_t length) {
  unusedNewFile_.clear();
  if (descriptor() == STDOUT_FILENO || !isRegular()) return;
  const auto end = static_cast<off_t>(length);
  if (::ftruncate(descriptor(), end) != 0 || ::lseek(descriptor(), end, SEEK_SET) < 0) {
    failWithErrno("cannot write to ", name());
  }
}

}  // namespace backtrack::cli::detail
