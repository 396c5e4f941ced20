#include "titles.hpp"

#include <charconv>
#include <functional>
#include <utility>

#include "sizes.hpp"
#include "symbols.hpp"

namespace backtrack::sudoku::detail {
namespace {

Found cutPuzzle(size_t line, Text text) {
  const std::string cause = quote(text) + " may be a puzzle that is cut short, or a title; " +
                            "if it is a title, put '# ' before it";
  return {{.line = line, .error = cause}, Likeness::missing, true};
}

// As pandas heads the columns that have no names: "0,1" or ",0".
bool numbersColumns(const Line& line) {
  size_t next = 0;
  return line.spacing == Spacing::fields &&
         all_of(line.cells, [&](Text cell) { return cell.empty() || numberIn(cell) == next++; });
}

// Whether, without their first, the stubs make whole sets of a cut puzzle and its titles.
bool hasOneOver(size_t stubs, size_t titles) {
  return stubs > 0 && (stubs - 1) % (titles + 1) == 0;
}

}  // namespace

// As in "12" or "12.".
optional<size_t> Titles::Stub::number() const {
  const char* const end = text.data() + text.size() - (text.ends_with('.') ? 1 : 0);
  size_t value = 0;
  const auto [last, error] = std::from_chars(text.data(), end, value);
  return isOneWord && error == std::errc() && last == end ? optional(value) : nullopt;
}

void Titles::addStub(const Line& line) {
  Stub stub{line.number, "", line.spacing == Spacing::none && line.bars.empty(),
            line.number == belowBrokenGrid_};
  for (const Text cell : line.cells) stub.text += cell;
  const bool fitsPuzzle = !stub.text.empty() && stub.text.size() <= largestSide * largestSide;
  if (!fitsPuzzle || numbersColumns(line)) return;
  if (stubs_.size() == mostWaiting) {
    releaseFirst(0);
    report(takeStubs(), 0);
  }
  stubs_.push_back(std::move(stub));
}

void Titles::addPuzzle(const Line& line, Found found) {
  if (found.likeness >= Likeness::full) {
    hasOneLinePuzzles_ = hasOneLinePuzzles_ || line.rowNumbers.empty();
    for (const std::string& cell : line.cells) symbols_.set(static_cast<unsigned char>(cell[0]));
  }
  Titled puzzle{takeStubs(), std::move(found), false};
  const size_t rows = line.rowNumbers.size();
  puzzle.lacksFirstRow = rows * rows < line.width() && rows > 0 && !puzzle.stubs.empty() &&
                         puzzle.stubs.back().line + 1 == line.rowNumbers[0];
  belowBrokenGrid_ = rows > 0 && !line.fault.empty() ? line.rowNumbers.back() + 1 : 0;
  releaseFirst(puzzle.stubs.size());
  if (entries_ == 0 && !puzzle.stubs.empty()) {
    first_ = std::move(puzzle);
  } else {
    const bool isNumbered = continuesNumbering(puzzle.stubs, usual_ > 0);
    release(std::move(puzzle), std::max<size_t>(usual_, isNumbered ? 1 : 0));
  }
}

void Titles::finish() {
  const Stubs stubs = takeStubs();
  if (first_) {
    // Of the stubs at the end, the last is no title. An only puzzle may have any numbers above it.
    const Stubs& above = first_->stubs;
    const size_t numbers =
        std::find_if_not(above.rbegin(), above.rend(), std::mem_fn(&Stub::number)) - above.rbegin();
    releaseFirst(stubs.empty() ? numbers : stubs.size() - 1);
  }
  if (entries_ > 0) report(stubs, usual_);
  if (count_ && count_->number() != entries_) refuteCount();
  count_.reset();
}

optional<Found> Titles::take() {
  if (count_ && entries_ > count_->number()) refuteCount();
  if (ready_.empty() || isCountInDoubt()) return nullopt;
  Found found = std::move(ready_.front());
  ready_.pop_front();
  return found;
}

// Those that are written as puzzles are. Any others are plainly titles.
Titles::Stubs Titles::takeStubs() {
  const auto isOfPuzzles = [&](char c) {
    return isDigit(c) || c == '.' || symbols_[static_cast<unsigned char>(c)];
  };
  std::erase_if(stubs_, [&](const Stub& stub) {
    const bool isRule = !hasOneLinePuzzles_ && !hasSymbol(stub.text) && !contains(stub.text, ".");
    return isRule || !all_of(stub.text, isOfPuzzles);
  });
  return std::exchange(stubs_, {});
}

void Titles::releaseFirst(size_t titles) {
  if (!first_) return;
  Titled puzzle = *std::exchange(first_, nullopt);
  Stubs& stubs = puzzle.stubs;
  const bool mayCount =
      stubs.size() > titles && hasOneOver(stubs.size() - titles, titles) && stubs[0].number() > 0U;
  if (mayCount && !puzzle.lacksFirstRow) {
    if (couldStartPuzzle(stubs[0].text)) count_ = stubs[0];
    stubs.erase(stubs.begin());
  }
  continuesNumbering(stubs, titles > 0);
  release(std::move(puzzle), titles);
}

// The last stubs are the puzzle's titles.
void Titles::release(Titled puzzle, size_t titles) {
  Stubs& stubs = puzzle.stubs;
  if (puzzle.lacksFirstRow && stubs.size() > titles) stubs.pop_back();
  usual_ = std::min(titles, stubs.size());
  stubs.resize(stubs.size() - usual_);
  report(stubs, usual_);
  ready_.push_back(std::move(puzzle.found));
  ++entries_;
}

// Each cut puzzle has as many titles as the others.
void Titles::report(const Stubs& stubs, size_t titles) {
  const bool skipsFirst = hasOneOver(stubs.size(), titles) && stubs[0].followsBrokenGrid;
  const size_t first = skipsFirst ? 1 : 0;
  for (size_t start = first; start < stubs.size(); start += titles + 1) {
    const Stub& stub = stubs[std::min(start + titles, stubs.size() - 1)];
    if (!couldStartPuzzle(stub.text)) continue;
    ready_.push_back(cutPuzzle(stub.line, stub.text));
    ++entries_;
  }
}

// A year such as 2024 repeats a value in its first row, and 01.03.1999 has two kinds of blank.
bool Titles::couldStartPuzzle(Text text) const {
  const Text row = text.substr(0, smallestSide);
  const auto repeats = [&](char c) { return c != '0' && isDigit(c) && count(row, c) > 1; };
  const bool mixesBlanks = contains(text, "0") && contains(text, ".");
  if (text == "0") return symbols_['0'];
  return none_of(row, repeats) && (!mixesBlanks || (symbols_['0'] && symbols_['.']));
}

// Numbers become titles where three count up, and stay so if one of them is left out.
bool Titles::continuesNumbering(const Stubs& stubs, bool isTitle) {
  constexpr size_t convincingNumbers = 3;
  const auto number = stubs.empty() ? nullopt : stubs.back().number();
  if (!number) return false;
  const bool isNext = *number == lastNumber_ + 1 || *number == lastNumber_ + 2;
  numbersInOrder_ = isTitle ? convincingNumbers : isNext ? numbersInOrder_ + 1 : 1;
  lastNumber_ = *number;
  return numbersInOrder_ >= convincingNumbers;
}

// The entries wait, so that a wrong count is reported in its place.
bool Titles::isCountInDoubt() const { return count_ && entries_ <= mostWaiting; }

void Titles::refuteCount() {
  const Stub stub = *std::exchange(count_, nullopt);
  const bool isInPlace = ready_.size() == entries_;
  ready_.insert(isInPlace ? ready_.begin() : ready_.end(), cutPuzzle(stub.line, stub.text));
}

}  // namespace backtrack::sudoku::detail
