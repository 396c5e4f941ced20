// Reading goes in stages:
//
//   split/   Splitter  turns lines, tables, lists and XML into lines of cells
//   find/    Finder    proposes grids for the lines of cells, and takes the best
//            Chooser   keeps those under the columns, keys and tags that hold puzzles, or refuses
//            decode    gives the symbols their values
//            Titles    tells a title such as "53" from a puzzle that was cut short
//
// The commonest line by far, 81 digits and blanks, bypasses them all.

#include <functional>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "chooser.hpp"
#include "decode.hpp"
#include "plain_line.hpp"
#include "sizes.hpp"
#include "symbols.hpp"
#include "titles.hpp"

namespace backtrack::sudoku {
namespace {

using namespace detail;

void check(const ReadOptions& options) {
  const auto require = [](bool holds, const auto&... cause) {
    if (!holds) throw std::invalid_argument(concat(cause...));
  };
  if (options.box) require(isSupported(*options.box), describeUnsupported(*options.box));
  const Text alphabet = options.alphabet;
  for (const char c : alphabet) {
    require(isAlphanumeric(c), "an alphabet may hold only the letters A to Z and digits");
    require(count(alphabet, c) == 1, "the alphabet repeats the symbol ", Text(&c, 1));
  }
  if (alphabet.empty()) return;
  const std::string size = concat("the alphabet has ", alphabet.size(), " symbols, ");
  const size_t side = forcedSide(options);
  require(side == alphabet.size(), size, "but the box has ", side, " cells");
  require(usualBox(side).has_value(), size, fitsNoGrid);
}

bool allowsPlainLines(const ReadOptions& options) {
  return options.box.value_or(Box{}) == Box{} &&
         (options.alphabet.empty() || options.alphabet == digits);
}

}  // namespace

class Reader::Stages {
 public:
  Stages(std::istream& input, ReadOptions options)
      : options_(std::move(options)), lines_(input, options_) {}

  bool read(Entry& entry) { return (isBypassing_ && bypass(entry)) || readWithCare(entry); }
  const std::string& refusal() const { return refusal_; }

 private:
  bool readWithCare(Entry& entry);
  bool mayBypass() const;
  bool bypass(Entry& entry);
  optional<Found> next();
  void pass(const Line& line);
  void findFirstPuzzle();

  ReadOptions options_;
  Splitter lines_;
  Finder finder_{lines_, options_};
  Chooser chooser_{lines_, finder_, options_};
  Titles titles_;
  std::deque<Found> held_;  // until the input proves to be one that we read
  size_t lastLine_ = 0;     // of the last puzzle that came through the stages
  std::string refusal_;
  bool started_ = false;
  bool isBypassing_ = false;  // the last line did, so the next may
};

bool Reader::Stages::readWithCare(Entry& entry) {
  try {
    if (!std::exchange(started_, true)) {
      findFirstPuzzle();
      isBypassing_ = false;  // the entries that are held come first
    }
    if (!refusal_.empty()) return false;
    if (!held_.empty()) {
      entry = std::move(held_.front().entry);
      held_.pop_front();
      return true;
    }
    if (mayBypass() && bypass(entry)) return true;
    optional<Found> found = next();
    if (found) entry = std::move(found->entry);
    return found.has_value();
  } catch (const Refusal& error) {
    refusal_ = error.what();
    entry = {.line = error.line(), .error = error.cause()};
    return true;
  }
}

bool Reader::Stages::mayBypass() const {
  const optional<Key>& key = chooser_.lastKey();
  const bool isInLines = key && (key->column != 0 || key->name.empty());
  return isInLines && chooser_.idle() && lines_.idle() && titles_.idle() &&
         allowsPlainLines(options_);
}

bool Reader::Stages::bypass(Entry& entry) {
  const auto text = lines_.source().next();
  isBypassing_ = text && readPlainLine(*text, *chooser_.lastKey(), entry.grid);
  if (!isBypassing_) {
    lines_.add(text);
    return false;
  }
  if (!std::ranges::equal(entry.notation.alphabet, digits)) entry.notation.alphabet = digits;
  entry.line = lines_.source().lineNumber();
  entry.error.clear();
  finder_.noteLine();
  titles_.noteUntitled();
  return true;
}

optional<Found> Reader::Stages::next() {
  while (true) {
    if (auto found = titles_.take()) return found;
    // After a comment or a title, plain lines may go on.
    if (Found found; mayBypass() && bypass(found.entry)) return found;
    if (chooser_.idle() && lines_.endsAt(0)) break;
    if (const auto line = chooser_.step()) pass(*line);
  }
  titles_.finish();
  return titles_.take();
}

void Reader::Stages::pass(const Line& line) {
  if (line.role == Role::stub) return titles_.addStub(line);
  // A list that is cut short has lost nothing more, if its puzzle was read or reported.
  if (line.role == Role::cutList && lastLine_ >= line.number) return;
  Found found;
  found.likeness = decode(line, options_, found.entry);
  lastLine_ = found.entry.line;
  titles_.addPuzzle(line, std::move(found));
}

// Once something is nothing like a puzzle, only a valid one shows that we read such an input.
void Reader::Stages::findFirstPuzzle() {
  constexpr size_t mostEntriesHeld = 1000;
  optional<Entry> first;
  size_t entries = 0;
  size_t damaged = 0;
  bool isStrange = false;
  for (optional<Found> found; held_.size() < mostEntriesHeld && (found = next());) {
    held_.push_back(*found);
    if (found->isStub) continue;
    const Likeness likeness = found->likeness;
    isStrange = isStrange || likeness == Likeness::scrap || likeness == Likeness::foreign;
    if (likeness >= (isStrange ? Likeness::full : Likeness::damaged)) return;
    if (entries++ == 0) first = found->entry;
    if (likeness == Likeness::damaged) ++damaged;
  }
  const bool isMostlyStrange = isStrange && entries > 2 * damaged + 1;
  if (isMostlyStrange) throw Refusal(first->line, "nothing reads as a puzzle; " + first->error);
  if (held_.size() == mostEntriesHeld) return;
  std::erase_if(held_,
                std::mem_fn(&Found::isStub));  // with no puzzle, nothing shows them to be any
  if (!held_.empty()) return;
  const std::string place = options_.field.empty() ? "in it" : "under " + quote(options_.field);
  refusal_ = "there is no puzzle " + place + chooser_.describeContent();
}

Reader::Reader(std::istream& input, ReadOptions options) {
  check(options);
  stages_ = std::make_unique<Stages>(input, std::move(options));
}
Reader::Reader(Reader&& other) noexcept = default;
Reader& Reader::operator=(Reader&& other) noexcept = default;
Reader::~Reader() = default;

bool Reader::read(Entry& entry) { return stages_->read(entry); }
const std::string& Reader::refusal() const { return stages_->refusal(); }

Grid parse(std::string_view text, const ReadOptions& options) {
  std::istringstream input{std::string(text)};
  Reader reader(input, options);
  Entry entry;
  if (!reader.read(entry)) throw InputError(1, "there is no puzzle");
  if (!entry.error.empty()) throw InputError(entry.line, entry.error);
  if (Entry next; reader.read(next)) throw InputError(next.line, "there is more than one puzzle");
  return std::move(entry.grid);
}

}  // namespace backtrack::sudoku
