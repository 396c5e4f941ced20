#pragma once

#include "io/checkpoint_format.hpp"
#include "session.hpp"

namespace backtrack::cli::detail {

/// The one writer of results. It writes entries as they come, with what their format puts before,
/// between and after them, and at the end says how the job went.
class Results {
 public:
  /// Opens every output, and changes none. With a `mark` it will go on where an earlier run's file
  /// was saved, after that many solutions.
  explicit Results(Session& session, const std::optional<OutputMark>& mark = {},
                   std::uint64_t solutionsBefore = 0);

  const Framing& framing() const { return framing_; }

  /// Writes the entries from `begin` to `end` of a batch.
  void write(const TextBatch& batch, std::size_t begin, std::size_t end);
  void writeEntry(std::string_view entry);
  /// Text that is no entry, as the whole output.
  void writeText(std::string_view text);
  bool isEmpty() const { return first_ && panels_.empty(); }

  /// Syncs the file, and says how far it is written.
  OutputMark mark();

  /// Ends the results of one search with its summary or its count, and concludes.
  int finish(Status status, const Stats& stats, const SummaryLine& summary = {});
  void close();
  /// Concludes from another thread, for a model that is stuck. It leaves the results as they are.
  void giveUp(std::optional<std::uint64_t> solutions = {});

 private:
  void put(std::string_view text);

  Session& session_;
  Output file_;
  std::string format_;
  Framing framing_;
  bool first_;
  bool rewound_ = false;
  std::uint64_t written_;
  std::vector<std::string> panels_;  // an SVG sheet's size is known only at the end
  Watchdog::Rescue rescue_{*session_.watchdog, [this] { giveUp(); }};
};

inline bool isAnswer(Status status) {
  return status == Status::exhausted || status == Status::solutionLimit;
}

/// Prints the statistics and why the job stopped early, and gives the exit status. `solutions` is
/// text, since a count may be of any size.
int conclude(Session& session, Status status, const Stats& stats = {}, std::string solutions = "");

}  // namespace backtrack::cli::detail
