// Many puzzles: the threads take chunks of them, and the chunks' answers are written in order.

#include <backtrack/cli/run.hpp>
#include <backtrack/scheduling/in_order.hpp>

#include "results.hpp"
#include "work_in_progress.hpp"

namespace backtrack::cli {

void BatchAnswers::add(std::string_view entry) {
  ++stats_.solutions;
  entries_.add(framing_, [&](std::string& out) { out += entry; });
}

void BatchAnswers::addWords(std::string_view entry) {
  if (!entry.empty()) entries_.add(framing_, [&](std::string& out) { out += entry; });
}

void BatchAnswers::fail(std::string message, std::string_view entry) {
  {
    const std::lock_guard lock(entries_.latch);
    faults_.push_back(std::move(message));
  }
  addWords(entry);
}

void BatchAnswers::spend(const Stats& stats) {
  stats_ += stats;
  if (options_->maxNodes) limits_.nodes -= stats.nodes;
}

void BatchAnswers::record(const Result<std::uint64_t>& result, const SummaryLine& summary) {
  spend(result.stats);
  if (!detail::isAnswer(result.status)) {
    stopped_ = result.status;
    return;
  }
  const bool none = !options_->count && result.value == 0 && result.status == Status::exhausted;
  unsolvable_ |= none;
  if (summary) return addWords(summary(result));
  if (options_->count) addWords(std::to_string(result.value));
  if (none) addWords(options_->format == "json" ? "null" : "none");
}

namespace detail {

class Batch {
 public:
  struct Chunk {
    Puzzles puzzles;
    std::uint64_t number = 0;
    std::size_t size = 0;
    bool solved = false;
    std::optional<double> share;
    BatchAnswers answers;
  };

  Batch(Session& session, std::uint64_t total, const std::function<Puzzles()>& makePuzzles)
      : session_(session), total_(total), makePuzzles_(makePuzzles), results_(session) {}

  int run() {
    const Watchdog::Rescue rescue(*session_.watchdog, [this] { saveWhatIsFound(); });
    Inspector* const inspector = session_.inspection.add();
    scheduling::InOrder(*this, session_.threads()).run();
    session_.endJob();
    if (inspector != nullptr) inspector->levels = all_.levels_;
    close();

    Status status = all_.stopped_ == Status::unfinished ? Status::exhausted : all_.stopped_;
    if (inputAbandoned_ || status == Status::interrupted) status = session_.watchdog->reason();
    const int exitStatus = conclude(session_, status, all_.stats_);
    if (exitStatus != answered) return exitStatus;
    if (faulty_) return failure;
    return all_.unsolvable_ ? noSolution : answered;
  }

  bool fill(Chunk& chunk) {
    if (!chunk.puzzles.read) chunk.puzzles = makePuzzles_();
    try {
      // A program that feeds puzzles one by one waits for each answer.
      for (chunk.size = 0; !inputEnded_ && chunk.size < chunkSize_; ++chunk.size) {
        if (chunk.size > 0 && input_ && !input_->isReady({})) break;
        inputEnded_ = !chunk.puzzles.read(chunk.size);
        if (inputEnded_) break;
        if (std::exchange(inputsOpened_, session_.inputsOpened) != inputsOpened_)
          input_ = session_.input.lock();
      }
    } catch (const Stopped&) {
      inputEnded_ = inputAbandoned_ = true;
    }
    chunk.number = chunksFilled_++;
    chunk.solved = false;
    read_ += chunk.size;
    chunk.share = share();
    return chunk.size > 0;
  }

  void work(Chunk& chunk, const std::function<bool()>& flush) {
    const auto start = Clock::now();
    const WorkInProgress<Chunk*>::Entry entry(inProgress_, &chunk);
    // Each search copies the token, so threads that shared one would fight over its counter.
    StopSource stop;
    const StopCallback<std::function<void()>> onHalt(halt_.get_token(),
                                                     [&] { stop.request_stop(); });
    BatchAnswers& answers = chunk.answers;
    answers.options_ = &session_.options;
    answers.framing_ = results_.framing();
    answers.flush_ = flush;
    answers.limits_ = {.solutions = session_.options.limit.value_or(unlimited),
                       .stop = stop.get_token()};
    if (session_.watchdog->reason() != Status::unfinished) stop.request_stop();

    for (std::size_t place = 0; place < chunk.size && answers.stopped_ == Status::unfinished;
         ++place) {
      if (!stop.stop_requested()) solve(chunk, place);
      if (stop.stop_requested()) answers.stopped_ = Status::interrupted;
    }
    chunk.solved = true;
    // Chunks of about a millisecond keep both the locking and the last thread's lateness small.
    const bool quick = Clock::now() - start < std::chrono::milliseconds(1);
    chunkSize_ = std::clamp<std::size_t>(quick ? 2 * chunk.size : 3 * chunk.size / 4, 1, 1024);
  }

  bool deliver(Chunk& chunk) {
    const Watchdog::Busy busy;
    BatchAnswers& answers = chunk.answers;
    write(answers);
    if (chunk.solved) ++chunksWritten_;
    all_.stats_ += std::exchange(answers.stats_, {});
    all_.levels_ += answers.levels_;
    answers.levels_ = {};
    all_.unsolvable_ |= answers.unsolvable_;
    all_.stopped_ = answers.stopped_;
    showProgress(chunk.share);
    return all_.stopped_ == Status::unfinished;
  }

  void cancel() { halt_.request_stop(); }

 private:
  void write(BatchAnswers& answers) {
    faulty_ |= !answers.faults_.empty();
    for (const auto& fault : std::exchange(answers.faults_, {})) session_.console.message(fault);
    results_.write(answers.entries_, 0, answers.entries_.ends.size());
    answers.entries_.clear();
  }

  void close() {
    if (!faulty_ || !results_.isEmpty()) results_.close();
  }

  /// A puzzle is stuck, and those before it in its chunk have answers that are not written yet.
  void saveWhatIsFound() {
    for (Chunk* chunk : inProgress_.seize()) {
      const bool isNext = chunk->number == chunksWritten_ && all_.stopped_ == Status::unfinished;
      if (isNext && chunk->answers.entries_.latch.seize()) write(chunk->answers);
    }
    close();
    results_.giveUp();
  }

  void solve(Chunk& chunk, std::size_t place) {
    const auto& most = session_.options.maxNodes;
    std::uint64_t& left = chunk.answers.limits_.nodes;
    if (most) left = *most - std::min<std::uint64_t>(*most, nodes_);
    const std::uint64_t before = left;
    try {
      chunk.puzzles.solve(place, chunk.answers);
    } catch (const std::logic_error& error) {  // such as a model's std::invalid_argument
      chunk.answers.fail(error.what(), session_.options.format == "json" ? "null" : "invalid");
    }
    if (most) nodes_ += before - left;
  }

  std::optional<double> share() const {
    if (total_ > 0) return static_cast<double>(read_) / static_cast<double>(total_);
    if (!input_ || !input_->share()) return std::nullopt;
    return (static_cast<double>(inputsOpened_ - 1) + *input_->share()) /
           static_cast<double>(std::max(inputsOpened_, session_.inputsExpected));
  }

  void showProgress(std::optional<double> share) {
    const Seconds elapsed = session_.watchdog->elapsed();
    if (elapsed < nextProgress_) return;
    nextProgress_ = elapsed + OnProgress{}.interval;
    const auto solutions = all_.stats_.solutions;
    Progress progress{share, solutions, static_cast<double>(solutions) / elapsed.count(), elapsed};
    if (share > 0) progress.timeLeft = elapsed * (1 - *share) / *share;
    session_.showProgress(progress);
  }

  Session& session_;
  std::uint64_t total_;
  const std::function<Puzzles()>& makePuzzles_;
  StopSource halt_;
  StopCallback<std::function<void()>> haltAtTheEnd_{session_.watchdog->onSignalOrTimeout(),
                                                    [this] { cancel(); }};
  std::atomic<std::size_t> chunkSize_ = 1;
  std::atomic<std::uint64_t> nodes_ = 0;
  WorkInProgress<Chunk*> inProgress_;

  // The reader's.
  std::shared_ptr<InputFile> input_;
  std::size_t inputsOpened_ = 0;
  std::uint64_t read_ = 0;
  std::uint64_t chunksFilled_ = 0;
  bool inputEnded_ = false;
  bool inputAbandoned_ = false;

  // The writer's.
  Results results_;
  BatchAnswers all_;
  std::uint64_t chunksWritten_ = 0;
  bool faulty_ = false;
  Seconds nextProgress_{1};
};

}  // namespace detail

int Run::runBatch(std::uint64_t total, const std::function<detail::Puzzles()>& makePuzzles) {
  session_.beginJob(Uses::batch, "a batch of puzzles");
  return detail::Batch(session_, total, makePuzzles).run();
}

}  // namespace backtrack::cli
