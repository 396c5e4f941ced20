#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace backtrack::cli::detail {

/// Makes a closed standard input, output or error fail when it is used. Otherwise the next file to
/// be opened would take its number, and receive what was meant for it.
void reserveStandardDescriptors();

/// An open file descriptor. Unlike a stream it can be synced and locked, and every failure throws
/// with the file's name and the cause.
class File {
 public:
  File() = default;
  File(const std::filesystem::path& path, int flags);
  static File standardInput();
  static File standardOutput();
  static File standardError();
  /// A new file with a fresh name that starts with `prefix`.
  static File temporary(const std::filesystem::path& prefix);

  File(File&& other) noexcept { *this = std::move(other); }
  File& operator=(File&& other) noexcept;
  ~File();

  explicit operator bool() const { return descriptor_ >= 0; }
  int descriptor() const { return descriptor_; }
  const std::string& name() const { return name_; }

  bool isRegular() const;
  std::uint64_t size() const;
  /// Whether the path names this very file.
  bool isAt(const std::filesystem::path& path) const;
  /// False if another process holds the lock, which lasts as long as this object.
  bool tryLock() const;

  std::string readAt(std::uint64_t offset, std::size_t length) const;
  void write(std::string_view bytes) const;
  /// Drops all from `length` on, and goes on writing there.
  void truncate(std::uint64_t length) const;
  void sync() const;
  /// Some file systems report a failed write only here.
  void close();

 private:
  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}

  int descriptor_ = -1;
  std::string name_;
};

}  // namespace backtrack::cli::detail
