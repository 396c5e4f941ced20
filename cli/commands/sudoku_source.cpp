#include "sudoku_source.hpp"

#include <array>
#include <filesystem>

namespace backtrack::commands {
namespace {

// In characters, of a grid on one line that has lost a cell. From 10x10 on, values may be letters.
constexpr std::size_t shortestPuzzle = 4 * 4 - 1;
constexpr std::size_t shortestPuzzleWithLetters = 10 * 10 - 1;

/// A puzzle in digits may have a slip in so many characters.
constexpr std::size_t charactersPerSlip = 8;

/// An x may be a blank.
std::size_t countLetters(const std::string& text) {
  return std::ranges::count_if(text, [](unsigned char symbol) {
    return std::isalpha(symbol) != 0 && std::tolower(symbol) != 'x';
  });
}

bool fillsSmallGrid(std::size_t cells) {
  return std::ranges::any_of(std::array<std::size_t, 4>{4, 6, 8, 9},
                             [&](std::size_t side) { return cells == side * side; });
}

bool hasUsualExtension(const std::filesystem::path& name) {
  return name.extension().string().size() == std::string_view(".txt").size();
}

/// A mistyped file's name has more letters than a puzzle of its length can have.
bool isPuzzleText(const std::string& argument) {
  const std::size_t size = argument.size();
  std::error_code ignored;
  if (size < shortestPuzzle || std::filesystem::exists(argument, ignored)) return false;
  const std::size_t letters = countLetters(argument);
  if (letters == 0 || argument.find('\n') != std::string::npos) return true;
  if (argument.find('/') != std::string::npos) return false;
  return size >= shortestPuzzleWithLetters || letters < size / charactersPerSlip ||
         (fillsSmallGrid(size) && !hasUsualExtension(argument));
}

}  // namespace

PuzzleSource::PuzzleSource(Run& run, std::vector<std::string> arguments,
                           sudoku::ReadOptions options)
    : run_(run), arguments_(std::move(arguments)), options_(std::move(options)) {
  if (arguments_.empty()) arguments_ = {"-"};
  std::istringstream nothing;
  const sudoku::Reader checksTheOptions(nothing, options_);
  std::vector<std::string> files;
  std::ranges::remove_copy_if(arguments_, std::back_inserter(files), isPuzzleText);
  run.willOpen(files);
}

void PuzzleSource::openNext() {
  const std::string& argument = arguments_[opened_++];
  input_ = isPuzzleText(argument)
               ? std::make_shared<cli::InputFile>(concat("argument ", opened_), argument)
               : run_.open(argument);
  reader_.emplace(input_->stream(), options_);
}

bool PuzzleSource::readFromInput(Puzzle& puzzle) {
  if (!input_) openNext();
  const bool found = reader_->read(puzzle.entry);
  if (!reader_->refusal().empty()) refuse(input_->name(), ": ", reader_->refusal());
  if (!found) {
    input_.reset();
    return false;
  }
  puzzle.holdsAPlace = true;
  puzzle.fault.clear();
  if (!puzzle.entry.error.empty()) {
    puzzle.fault = concat(input_->name(), ": line ", puzzle.entry.line, ": ", puzzle.entry.error);
  }
  return true;
}

bool PuzzleSource::read(Puzzle& puzzle) {
  try {
    while (input_ || opened_ < arguments_.size()) {
      if (readFromInput(puzzle)) return true;
    }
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
    if (!ahead_.empty() && !mustKnow && input_ && !input_->isReady(patience)) return std::nullopt;
    if (!read(puzzle)) break;
  }
  if (ahead_.size() != 1) return std::nullopt;
  if (ahead_.front().fault.empty()) return std::exchange(ahead_, {}).front().entry;
  if (mustKnow || !ahead_.front().holdsAPlace) refuse(ahead_.front().fault);
  return std::nullopt;
}

}  // namespace backtrack::commands
