#include "sudoku_batch.hpp"

#include <atomic>
#include <backtrack/problems/sudoku.hpp>
#include <backtrack/problems/sudoku/fast.hpp>
#include <backtrack/problems/sudoku/generate.hpp>

#include "driver/listing.hpp"
#include "in_order.hpp"

namespace backtrack::cli::detail {
namespace {

/// The results of a chunk that are not yet written.
struct Results {
  TextBatch lines;
  std::vector<std::string> faults;
  Outcome outcome;  // its status is set only by a stop
  bool unsolvable = false;
};

/// What solving and generating share: the output, the totals, and stopping.
class BatchWriter {
 public:
  explicit BatchWriter(Session& session)
      : session_(session),
        format_(session.options.count ? "line" : session.options.format),
        framing_(Listing::framingOf(format_)),
        listing_(session.options, session.console, format_) {}

  void cancel() { halt_.request_stop(); }

  int finish(Status ifUnstopped) {
    if (!faulty_ || !listing_.isEmpty()) listing_.close();
    if (total_.status == Status::unfinished) total_.status = ifUnstopped;
    const int status = session_.conclude(total_, false);
    if (status != exit_status::answered) return status;
    if (faulty_) return exit_status::error;
    return unsolvable_ ? exit_status::noSolution : exit_status::answered;
  }

 protected:
  template <std::invocable<std::string&> Append>
  void addLine(Results& results, Append append) const {
    std::string& text = results.lines.text;
    append(text += framing_.separator);
    text += framing_.terminator;
    results.lines.ends.push_back(text.size());
  }

  bool write(Results& results, std::optional<double> share) {
    for (const auto& fault : results.faults) session_.console.message(fault);
    listing_.write(results.lines, 0, results.lines.ends.size());
    faulty_ |= !results.faults.empty();
    unsolvable_ |= results.unsolvable;
    total_.stats += results.outcome.stats;
    total_.levels += results.outcome.levels;
    total_.status = results.outcome.status;
    results.lines.text.clear();
    results.lines.ends.clear();
    results.faults.clear();
    results.outcome.stats = {};
    results.outcome.levels = {};
    showProgress(share);
    return total_.status == Status::unfinished;
  }

  Session& session_;
  std::stop_source halt_;

 private:
  void showProgress(std::optional<double> share) {
    const Seconds elapsed = session_.elapsed();
    if (elapsed < nextProgress_) return;
    nextProgress_ = elapsed + OnProgress{}.interval;
    const auto solutions = total_.stats.solutions;
    Progress progress{share, solutions, static_cast<double>(solutions) / elapsed.count(), elapsed};
    if (share > 0) progress.timeLeft = elapsed * (1 - *share) / *share;
    session_.console.showProgress(progress);
  }

  std::stop_callback<std::function<void()>> onSignal_{session_.signals.token(),
                                                      [this] { cancel(); }};
  std::string format_;
  Framing framing_;
  Listing listing_;
  Outcome total_;
  bool faulty_ = false;
  bool unsolvable_ = false;
  Seconds nextProgress_{1};
};

class Solving : public BatchWriter {
 public:
  struct Chunk {
    std::vector<Puzzle> puzzles;
    std::size_t size = 0;
    std::optional<double> share;
    Results results;
  };

  Solving(Session& session, PuzzleSource& source)
      : BatchWriter(session), options_(session.options), source_(source) {}

  bool fill(Chunk& chunk) {
    chunk.puzzles.resize(std::max<std::size_t>(chunk.puzzles.size(), chunkSize_));
    const std::size_t wanted = std::min<std::size_t>(chunk.puzzles.size(), chunkSize_);
    for (chunk.size = 0; chunk.size < wanted && (chunk.size == 0 || source_.isReady());
         ++chunk.size) {
      if (!source_.next(chunk.puzzles[chunk.size])) break;
    }
    chunk.share = source_.share();
    return chunk.size > 0;
  }

  template <std::predicate Flush>
  void work(Chunk& chunk, Flush flush) {
    const auto start = Clock::now();
    Limits limits = session_.limits();
    limits.stop = halt_.get_token();
    PuzzleBrake brake(limits, options_.count);
    Results& results = chunk.results;
    for (const Puzzle& puzzle : std::span(chunk.puzzles).first(chunk.size)) {
      if (!puzzle.fault.empty()) {
        results.faults.push_back(puzzle.fault);
        if (puzzle.holdsAPlace) addWord(results, placeholder(options_, "invalid"));
      } else if (puzzle.entry.grid.box == sudoku::Box{}) {
        solve<FastSudoku>(puzzle.entry, brake, results, flush);
      } else {
        solve<Sudoku>(puzzle.entry, brake, results, flush);
      }
      if (results.outcome.status != Status::unfinished) break;
    }
    // Chunks of about a millisecond keep both the locking and the last thread's lateness small.
    constexpr std::size_t largest = 1024;
    const bool quick = Clock::now() - start < std::chrono::milliseconds(1);
    chunkSize_ = std::clamp<std::size_t>(quick ? 2 * chunk.size : 3 * chunk.size / 4, 1, largest);
  }

  bool deliver(Chunk& chunk) { return write(chunk.results, chunk.share); }

 private:
  /// One clock for all the puzzles of a chunk, since an easy one takes less than a microsecond.
  struct PuzzleBrake : Governor {
    PuzzleBrake(const Limits& limits, bool count)
        : Governor({.time = limits.time, .stop = limits.stop}, {}),
          most(limits.solutions),
          counting(count) {}

    bool mayEnter(std::size_t depth, std::uint64_t index, const Stats& stats) {
      return stats.nodes < nodesLeft ? Governor::mayEnter(depth, index, stats)
                                     : stop(Status::nodeLimit);
    }
    bool mayPassSolution(const Stats& stats) const { return counting && stats.solutions < most; }

    std::uint64_t most;
    bool counting;
    std::uint64_t nodesLeft = unlimited;
  };

  void addWord(Results& results, const std::string& word) const {
    addLine(results, [&](std::string& out) { out += word; });
  }

  template <Problem P, std::predicate Flush>
  void solve(const sudoku::Entry& entry, PuzzleBrake& brake, Results& results, Flush flush) {
    constexpr std::size_t fullChunk = 1 << 20;
    if (options_.maxNodes)
      brake.nodesLeft = *options_.maxNodes - std::min<std::uint64_t>(*options_.maxNodes, nodes_);
    Search<P> search{P(entry.grid)};
    auto observer = [&](const Step<P>& step) {
      if (options_.stats) results.outcome.levels(step);
    };
    while (search.stats().solutions < brake.most) {
      search.advance(brake, observer);
      if (options_.count || search.exhausted() || brake.status() != Status::unfinished) break;
      addLine(results, [&](std::string& out) {
        appendGrid(out, options_.format, entry.grid, search.model().state(), entry.notation);
      });
      if (results.lines.text.size() > fullChunk && !flush()) break;
    }
    if (options_.maxNodes) nodes_ += search.stats().nodes;
    results.outcome.stats += search.stats();
    results.outcome.status = brake.status();
    if (brake.status() != Status::unfinished) return;

    const std::uint64_t found = search.stats().solutions;
    if (options_.count) {
      addWord(results, session_.verdict ? session_.verdict(found) : std::to_string(found));
    } else if (found == 0 && search.exhausted()) {
      addWord(results, placeholder(options_, "none"));
      results.unsolvable = true;
    }
  }

  const CommonOptions& options_;
  PuzzleSource& source_;
  std::atomic<std::size_t> chunkSize_ = 1;
  std::atomic<std::uint64_t> nodes_ = 0;
};

class Generating : public BatchWriter {
 public:
  struct Chunk {
    std::uint64_t index = 0;
    Results results;
  };

  Generating(Session& session, std::uint64_t count, sudoku::Box box, sudoku::Notation notation)
      : BatchWriter(session), count_(count), box_(box), notation_(std::move(notation)) {
    if (!session.options.timeout) return;
    timer_ = std::jthread([this](const std::stop_token& done) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any().wait_for(lock, done, session_.limits().time,
                                             [] { return false; });
      cancel();
    });
  }

  bool fill(Chunk& chunk) {
    chunk.index = started_++;
    return chunk.index < count_;
  }

  template <std::predicate Flush>
  void work(Chunk& chunk, Flush /*flush*/) {
    const auto seed = Random::derive(session_.options.seed, chunk.index);
    const sudoku::Grid puzzle = sudoku::generate(box_, seed, halt_.get_token());
    if (puzzle.cells.empty()) {
      chunk.results.outcome.status =
          session_.signals.received() != 0 ? Status::interrupted : Status::timeLimit;
      return;
    }
    ++chunk.results.outcome.stats.solutions;
    addLine(chunk.results, [&](std::string& out) {
      appendGrid(out, session_.options.format, puzzle, puzzle, notation_);
    });
  }

  bool deliver(Chunk& chunk) {
    return write(chunk.results, static_cast<double>(chunk.index + 1) / static_cast<double>(count_));
  }

 private:
  std::uint64_t count_;
  sudoku::Box box_;
  sudoku::Notation notation_;
  std::uint64_t started_ = 0;
  std::jthread timer_;
};

}  // namespace

int solveBatch(Session& session, PuzzleSource& source) {
  Solving solving(session, source);
  InOrder(solving, session.threads()).run();
  if (!source.abandoned()) return solving.finish(Status::exhausted);
  return solving.finish(session.signals.received() != 0 ? Status::interrupted : Status::timeLimit);
}

int generatePuzzles(Session& session, std::uint64_t count, sudoku::Box box,
                    const sudoku::Notation& notation) {
  Generating generating(session, count, box, notation);
  InOrder(generating, session.threads()).run();
  return generating.finish(Status::exhausted);
}

}  // namespace backtrack::cli::detail
