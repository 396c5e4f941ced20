#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace backtrack::cli::detail {

/// Makes a closed standard input, output or error fail when it is used. Otherwise the next file to
/// be opened would take its number, and receive what was meant for it.
void reserveStandardDescriptors();

/// The absolute path without links, even where the file does not exist yet.
std::filesystem::path resolved(const std::filesystem::path& path);

/// Makes a file's name last through a crash.
void syncFolderOf(const std::filesystem::path& path);

/// An open file descriptor. Unlike a stream it can be synced and locked, and every failure throws
/// with the file's name and the cause.
class File {
 public:
  File() = default;
  File(const std::filesystem::path& path, int flags);
  /// Takes over a descriptor, which is negative for no file.
  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
  static File standardInput() { return {0, "standard input"}; }
  static File standardOutput() { return {1, "standard output"}; }
  static File standardError() { return {2, "standard error"}; }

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
  /// The same, but the watchdog waits for it as long as it makes progress.
  void writeInPieces(std::string_view bytes) const;
  void sync() const;
  /// Some file systems report a failed write only here.
  void close();

 private:
  int descriptor_ = -1;
  std::string name_;
};

}  // namespace backtrack::cli::detail
