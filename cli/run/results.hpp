#pragma once

#include <backtrack/cli/detail/job.hpp>
#include <string>
#include <vector>

#include "checkpoint_format.hpp"
#include "common_options.hpp"
#include "console.hpp"
#include "file.hpp"

namespace backtrack::cli::detail {

/// Standard output or the file of --output. A file keeps what it holds until `writeFromStart`, so
/// that a run which fails before its first result costs nothing.
File openOutput(const CommonOptions& options);
void writeFromStart(const File& output, std::string_view text);

/// Writes solutions as they come, with what their format puts before, between and after them.
class Listing {
 public:
  /// With a `mark` it goes on where an earlier run's file was saved, after that many solutions.
  Listing(const CommonOptions& options, Console& console, const std::string& format,
          const std::optional<OutputMark>& mark = {}, std::uint64_t solutionsBefore = 0);

  static Framing framingOf(const std::string& format);

  /// Writes the solutions from `begin` to `end` of a batch.
  void write(const TextBatch& batch, std::size_t begin, std::size_t end);
  void writeOne(std::string_view solution);
  void close();
  bool isEmpty() const { return first_ && panels_.empty(); }

  /// Syncs the file, and says how far it is written.
  OutputMark mark() const;

 private:
  void put(std::string_view text);

  File file_;
  Console& console_;
  std::string format_;
  Framing framing_;
  bool first_;
  std::uint64_t written_ = 0;
  std::vector<std::string> panels_;  // an SVG sheet's size is known only at the end
};

}  // namespace backtrack::cli::detail
