#include "results.hpp"

#include <unistd.h>

namespace backtrack::cli::detail {
namespace {

std::string tailDigest(const File& file, std::uint64_t end) {
  const auto length = std::min<std::uint64_t>(end, 4096);
  return digest(file.readAt(end - length, length));
}

const char* causeOf(Status status) {
  switch (status) {
    case Status::timeLimit: return "stopped by --timeout";
    case Status::nodeLimit: return "stopped by --max-nodes";
    case Status::memoryLimit: return "out of reach: the table is larger than --max-memory";
    case Status::interrupted: return "interrupted";
    default: return nullptr;
  }
}

}  // namespace

Framing::Framing(const std::string& format) {
  if (format == "json") separator = ",";
  if (format == "json" || format == "svg") return;
  separator = format == "line" ? "" : "\n";
  terminator = "\n";
}

Results::Results(Session& session, const std::optional<OutputMark>& mark,
                 std::uint64_t solutionsBefore)
    : session_(session),
      file_(session.isFollower() ? "/dev/null" : session.options.output.value_or("-"),
            mark.has_value(), *session.watchdog),
      format_(session.options.count ? "line" : session.options.format),
      framing_(format_),
      first_(!mark || solutionsBefore == 0),
      written_(mark ? mark->bytes : 0) {
  session.inspection.openTree();
  if (written_ > 0 && (file_.size() < written_ || tailDigest(file_, written_) != mark->tail)) {
    fail(file_.name(), " is not the file that the checkpoint was written with, or has changed");
  }
  if (mark) syncFolderOf(resolved(file_.name()));  // a checkpoint will count on the file's name
}

void Results::write(const TextBatch& batch, std::size_t begin, std::size_t end) {
  constexpr std::size_t mostPanels = 1000;
  const auto slice = [&](std::size_t from, std::size_t to) {
    const std::size_t start = from == 0 ? 0 : batch.ends[from - 1];
    return std::string_view(batch.text).substr(start, batch.ends[to - 1] - start);
  };
  if (begin == end) return;
  const Watchdog::Busy busy;
  if (format_ != "svg") {
    return put(
        slice(begin, end).substr(std::exchange(first_, false) ? framing_.separator.size() : 0));
  }
  if (panels_.size() + end - begin > mostPanels) {
    fail("--format svg draws at most ", mostPanels, " solutions; add --limit");
  }
  for (; begin < end; ++begin) panels_.emplace_back(slice(begin, begin + 1));
}

void Results::writeEntry(std::string_view entry) {
  TextBatch batch;
  batch.add(framing_, [&](std::string& out) { out += entry; });
  write(batch, 0, 1);
}

void Results::writeText(std::string_view text) {
  const Watchdog::Busy busy;
  format_ = "line";
  put(text);
}

OutputMark Results::mark() {
  const Watchdog::Busy busy;
  file_.sync();
  return {written_, tailDigest(file_, written_)};
}

void Results::put(std::string_view text) {
  if (session_.console.isTerminal() && ::isatty(file_.descriptor()) != 0)
    session_.console.clearProgress();
  if (!std::exchange(rewound_, true)) {
    file_.rewind(written_);
    if (written_ == 0 && format_ == "json") put("[");
  }
  file_.write(text);
  written_ += text.size();
}

void Results::close() {
  const Watchdog::Busy busy;
  put(format_ == "svg" ? printing::svgSheet(panels_) : "");
  if (format_ == "json") put("]\n");
  file_.close();
}

void Results::giveUp(std::optional<std::uint64_t> solutions) {
  file_.removeIfUnused();
  session_.inspection.rescueTree();
  session_.watchdog->announced = true;
  session_.console.message(
      concat(causeOf(session_.watchdog->reason()),
             solutions ? concat(" with ", *solutions, " solutions so far") : "",
             ", in the middle of a long step of the model"));
}

int Results::finish(Status status, const Stats& stats, const SummaryLine& summary) {
  session_.endJob();
  const CommonOptions& options = session_.options;
  if (isAnswer(status) && (summary || options.count)) {
    const auto line = summary ? summary({stats.solutions, status, stats}) : concat(stats.solutions);
    if (!line.empty()) writeEntry(line);
  }
  if (isAnswer(status) || !options.count) close();  // no count, so an older one stays
  const int exitStatus = conclude(session_, status, stats);
  if (exitStatus != answered || options.count || stats.solutions > 0 || status != Status::exhausted)
    return exitStatus;
  session_.console.message(options.shard ? "no solution in this shard" : "no solution");
  return noSolution;
}

int conclude(Session& session, Status status, const Stats& stats, std::string solutions) {
  session.endJob();
  session.result = {stats.solutions, status, stats};
  session.inspection.writeTree();
  session.console.clearProgress();
  if (solutions.empty()) solutions = std::to_string(stats.solutions);
  if (session.options.stats &&
      !session.console.write(
          concat("nodes: ", stats.nodes, "\ntests: ", stats.tests, "\nsolutions: ", solutions,
                 "\nstatus: ", toString(status),
                 "\nseconds: ", std::to_string(session.watchdog->elapsed().count()), "\n",
                 session.inspection.levelsText()))) {
    return failure;
  }
  if (causeOf(status) == nullptr) return answered;
  session.watchdog->announced = true;
  session.console.message(
      concat(causeOf(status),
             status == Status::memoryLimit || session.options.asksAQuestion()
                 ? ""
                 : " with " + solutions + " solutions so far",
             session.options.checkpoint ? "; the same command goes on from here" : ""));
  return status == Status::interrupted ? session.watchdog->exitStatus() : stopped;
}

}  // namespace backtrack::cli::detail
