#pragma once

#include <backtrack/cli/input_file.hpp>
#include <backtrack/cli/options.hpp>
#include <memory>

#include "file.hpp"
#include "watchdog.hpp"

namespace backtrack::cli::detail {

/// Fails if two of the files that the options write are one, or if one of them is the `input`.
void expectSeparateFiles(const CommonOptions& options, const std::string& input = "");

/// A file of results, locked against other runs. It keeps what it holds until `rewind`. If it was
/// made for this run and never rewound, it is removed again, so a failed run leaves no trace.
class Output : public File {
 public:
  /// `-` is standard output. A named pipe is waited for, until the watchdog says to stop.
  Output(const std::string& path, bool readable, const Watchdog& watchdog);
  ~Output() { removeIfUnused(); }

  void removeIfUnused() const;

  /// Drops all from `length` on, and goes on writing there.
  void rewind(std::uint64_t length);

 private:
  std::filesystem::path unusedNewFile_;
};

/// Reading it throws Stopped once the watchdog says to stop.
std::shared_ptr<InputFile> openInput(const std::string& path, const Watchdog& watchdog);

}  // namespace backtrack::cli::detail
