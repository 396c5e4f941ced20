#include "sudoku_source.hpp"

#include <fcntl.h>

#include <filesystem>

namespace backtrack::cli::detail {
namespace {

/// A mistyped file's name has more letters than a puzzle of its length can have.
bool isPuzzleText(const std::string& argument) {
  constexpr std::size_t smallest = 15;
  constexpr std::size_t smallestWithLetters = 99;
  std::error_code ignored;
  if (argument.size() < smallest || std::filesystem::exists(argument, ignored)) return false;
  const auto letters = std::ranges::count_if(argument, [](unsigned char symbol) {
    return std::isalpha(symbol) != 0 && std::tolower(symbol) != 'x';
  });
  if (letters == 0 || argument.find('\n') != std::string::npos) return true;
  if (argument.find('/') != std::string::npos) return false;
  const auto size = argument.size();
  const bool square = size == 16 || size == 36 || size == 64 || size == 81;
  const bool hasExtension = std::filesystem::path(argument).extension().string().size() == 4;
  return size >= smallestWithLetters || (square && !hasExtension) ||
         static_cast<std::size_t>(letters) < size / 8;
}

}  // namespace

PuzzleSource::PuzzleSource(Session& session, std::vector<std::string> arguments,
                           sudoku::ReadOptions options)
    : session_(session), arguments_(std::move(arguments)), options_(std::move(options)) {
  if (arguments_.empty()) arguments_ = {"-"};
  Input nothing("", "");
  const sudoku::Reader checksTheOptions(nothing.stream(), options_);
  // Now, since the output is opened long before the last input.
  for (const auto& argument : arguments_) {
    std::error_code ignored;
    if (argument == "-") session.protect(File::standardInput());
    if (std::filesystem::is_regular_file(argument, ignored) && session.options.output) {
      session.protect(File(argument, O_RDONLY));
    }
  }
}

void PuzzleSource::openNext() {
  const std::string& argument = arguments_[opened_++];
  input_ = isPuzzleText(argument) ? std::make_unique<Input>(concat("argument ", opened_), argument)
                                  : session_.open(argument);
  reader_.emplace(input_->stream(), options_);
  inputHadPuzzle_ = false;
}

bool PuzzleSource::readFromInput(Puzzle& puzzle) {
  if (!input_) openNext();
  if (!reader_->read(puzzle.entry)) {
    if (!inputHadPuzzle_) fail(input_->name(), ": there is no puzzle in it");
    input_.reset();
    return false;
  }
  inputHadPuzzle_ = puzzle.holdsAPlace = true;
  puzzle.fault.clear();
  if (!puzzle.entry.error.empty()) {
    puzzle.fault = concat(input_->name(), ": line ", puzzle.entry.line, ": ", puzzle.entry.error);
  }
  return true;
}

bool PuzzleSource::read(Puzzle& puzzle) {
  try {
    while (!abandoned_ && (input_ || opened_ < arguments_.size())) {
      if (readFromInput(puzzle)) return true;
    }
    return false;
  } catch (const InputAbandoned&) {
    abandoned_ = true;
    return false;
  } catch (const InputError& error) {
    puzzle.fault = concat(input_->name(), ": ", error.what());
  } catch (const std::runtime_error& error) {
    puzzle.fault = error.what();
  }
  input_.reset();
  puzzle.holdsAPlace = false;
  return true;
}

bool PuzzleSource::next(Puzzle& puzzle) {
  if (ahead_.empty()) return read(puzzle);
  puzzle = std::move(ahead_.front());
  ahead_.pop_front();
  return true;
}

std::optional<sudoku::Entry> PuzzleSource::takeIfSingle(bool mustKnow) {
  // A program that feeds puzzles one by one waits for each answer, so silence means a batch.
  constexpr Seconds patience{0.05};
  for (Puzzle puzzle; ahead_.size() < 2; ahead_.push_back(puzzle)) {
    if (!ahead_.empty() && !mustKnow && !isReady(patience)) return std::nullopt;
    if (!read(puzzle)) break;
  }
  if (ahead_.size() != 1 || abandoned_) return std::nullopt;
  if (ahead_.front().fault.empty()) return std::exchange(ahead_, {}).front().entry;
  if (mustKnow || !ahead_.front().holdsAPlace) fail(ahead_.front().fault);
  return std::nullopt;
}

std::optional<double> PuzzleSource::share() const {
  const auto within = input_ ? input_->share() : 1.0;
  if (!within) return std::nullopt;
  return (static_cast<double>(opened_) - 1 + *within) / static_cast<double>(arguments_.size());
}

}  // namespace backtrack::cli::detail
