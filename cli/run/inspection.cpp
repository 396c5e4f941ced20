#include "inspection.hpp"

#include <fcntl.h>

#include <backtrack/observers/dot.hpp>
#include <backtrack/observers/html.hpp>
#include <iomanip>
#include <limits>
#include <sstream>

namespace backtrack::cli::detail {
namespace {

bool isHtml(const std::string& path) {
  std::string extension = std::filesystem::path(path).extension();
  for (char& symbol : extension)
    symbol = static_cast<char>(std::tolower(static_cast<unsigned char>(symbol)));
  if (extension == ".html" || extension == ".htm") return true;
  if (extension == ".dot" || extension == ".gv") return false;
  fail("--tree needs a file that ends in .html or .dot, not '", path, "'");
}

/// Standard error, where a failed write ends the search, as in `--trace 2>&1 | head`.
class TraceBuffer : public std::streambuf {
 public:
  explicit TraceBuffer(const CommonOptions& options)
      : resultsAreKept_(options.output || File::standardOutput().isRegular()) {}

 private:
  std::streamsize xsputn(const char* text, std::streamsize size) override {
    try {
      File::standardError().write({text, static_cast<std::size_t>(size)});
    } catch (const ClosedPipe&) {
      // Status 0 would pass a cut file off as whole.
      if (resultsAreKept_) fail("the reader of the trace has gone");
      throw;
    }
    return size;
  }

  bool resultsAreKept_;
};

/// Plain digits. Past the first few they are noise, and are written as zeros.
std::string plain(long double value, int decimals) {
  if (value < 1e15L)
    return (std::ostringstream() << std::fixed << std::setprecision(decimals) << value).str();
  const auto zeros = static_cast<std::size_t>(std::log10(value)) - 5;
  return plain(value / std::pow(10.0L, static_cast<long double>(zeros)), 0).append(zeros, '0');
}

std::string estimateLine(const char* name, Approximation figure, int decimals) {
  if (figure.value == 0) return concat(name, ": 0 (no path met any, but they may be rare)\n");
  if (!std::isfinite(figure.value)) {
    return concat(name, ": ", plain(std::numeric_limits<long double>::max(), 0), " or more\n");
  }
  const auto error =
      std::isfinite(figure.error) ? plain(figure.error, decimals) : "an unknown amount";
  return concat(name, ": ", plain(figure.value, decimals), " +/- ", error, "\n");
}

}  // namespace

Inspection::Inspection(Session& session, std::size_t workers) : session_(session) {
  const CommonOptions& options = session.options;
  // The other processes of a cluster report only their totals.
  if (!options.stepwise() && (!options.stats || session.cluster)) return;
  inspectors_.resize(workers);
  Inspector& inspector = inspectors_.front();
  if (options.trace) {
    traceBuffer_ = std::make_unique<TraceBuffer>(options);
    traceStream_.rdbuf(traceBuffer_.get());
    traceStream_.exceptions(std::ios::badbit);
    inspector.trace = &trace_.emplace(traceStream_);
  }
  if (options.tree) {
    isHtml(*options.tree);
    treeFile_ = File(*options.tree, O_WRONLY | O_CREAT | O_TRUNC);
    inspector.tree = &tree_.emplace(options.treeLimit);
    inspector.onCut = [this] { writeTree(); };
  }
}

void Inspection::writeTree() {
  if (!treeFile_) return;
  std::ostringstream text;
  (isHtml(treeFile_.name()) ? writeHtml : writeDot)(text, *tree_, session_.title);
  treeFile_.write(text.view());
  if (tree_->isCut()) {
    session_.console.message(concat(treeFile_.name(), " is written, cut after ", tree_->size(),
                                    " nodes and rejected choices; --tree-limit raises the cap"));
  }
  std::exchange(treeFile_, File()).close();
}

LevelStats Inspection::levels() const {
  LevelStats total;
  for (const Inspector& inspector : inspectors_) total += inspector.levels;
  return total;
}

int printEstimate(Session& session, const Job& job) {
  constexpr Seconds longest{10};
  EstimateOptions options{.seed = session.options.seed, .counting = session.options.count};
  options.limits.time = session.options.timeout ? session.limits().time : longest;
  options.limits.stop = session.signals.token();
  const Estimate estimate = job.estimate(options);
  if (options.limits.stop.stop_requested()) return session.conclude({Status::interrupted}, false);
  if (estimate.probes == 0) {
    session.console.message("no random path was finished in time; raise --timeout");
    return exit_status::stopped;
  }
  session.print(concat(estimateLine("nodes", estimate.nodes, 0),
                       estimateLine("solutions", estimate.solutions, 0),
                       estimateLine("seconds", estimate.seconds, 3), "probes: ", estimate.probes,
                       "\nseed: ", options.seed, "\n"));
  return exit_status::answered;
}

}  // namespace backtrack::cli::detail
