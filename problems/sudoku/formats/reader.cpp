// Reading goes in stages:
//
//   Splitter  splits lines, tables, lists and tags into cells
//   Finder    proposes grids for the lines of cells, and takes the best
//   Chooser   keeps those under the columns, keys and tags that hold puzzles, or refuses
//   decode    gives the symbols their values
//
// The commonest line by far, 81 digits and blanks, bypasses them all.

#include <sstream>

#include "chooser.hpp"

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

// True if that column of the line is a valid 9x9 in digits, dots and zeros. It is then in `grid`.
bool readPlainLine(Text line, const Key& key, Grid& grid) {
  constexpr size_t cells = 81;
  const bool hasRoomForTwo = line.size() > 2 * cells;
  for (size_t column = 1; column < key.column && !line.empty() && line[0] != '"'; ++column) {
    line.remove_prefix(std::min(line.find(key.delimiter), line.size() - 1) + 1);
  }
  if (line.size() < cells || (line.size() > cells && line[cells] != key.delimiter)) return false;
  // No branch and no aliasing, so that the compiler can convert many cells at once.
  std::array<std::uint8_t, cells> values{};
  std::uint8_t strays = 0;
  std::uint8_t zeros = 0;
  for (size_t cell = 0; cell < cells; ++cell) {
    const auto digit = static_cast<std::uint8_t>(line[cell] - '0');
    const std::uint8_t value = line[cell] == '.' ? 0 : digit;
    values[cell] = value;
    strays |= value > 9 ? 1 : 0;
    zeros = static_cast<std::uint8_t>(zeros + (digit == 0 ? 1 : 0));
  }
  // So few zeros may be values, and a full grid may be the solution of a puzzle beside it.
  if (strays != 0 || (zeros > 0 && zeros <= 9)) return false;
  if (hasRoomForTwo && std::ranges::find(values, 0) == values.end()) return false;
  grid.box = {3, 3};
  grid.cells.assign(values.begin(), values.end());
  grid.candidates.clear();
  return !findClash(grid);
}

}  // namespace

struct Reader::Stages {
  Stages(std::istream& in, ReadOptions given) : options(std::move(given)), lines(in, options) {}

  bool mayBypass() const {
    const optional<Key>& key = chooser.lastKey();
    const bool isInLines = key && (key->column != 0 || key->name.empty());
    return isClassic && isInLines && chooser.idle() && lines.idle();
  }

  bool bypass(Entry& entry) {
    const auto text = lines.source().next();
    const bool isPlain = text && readPlainLine(*text, *chooser.lastKey(), entry.grid);
    isBypassing = isPlain && held.empty();
    if (!isPlain) {
      lines.add(text);
      return false;
    }
    if (!std::ranges::equal(entry.notation.alphabet, digits)) entry.notation.alphabet = digits;
    entry.line = lines.source().lineNumber();
    entry.error.clear();
    finder.noteLine();
    return true;
  }

  optional<Likeness> next(Entry& entry) {
    while (!(mayBypass() && bypass(entry))) {
      if (chooser.idle() && lines.endsAt(0)) return nullopt;
      if (const auto puzzle = chooser.step()) return decode(*puzzle, options, entry);
    }
    return Likeness::open;
  }

  // Once something is nothing like a puzzle, only a valid one shows that we read such an input.
  void findFirstPuzzle() {
    Entry entry;
    bool isStrange = false;
    size_t damaged = 0;
    for (optional<Likeness> found; held.size() < 1000 && (found = next(entry));) {
      held.push_back(entry);
      isStrange = isStrange || found == Likeness::scrap || found == Likeness::foreign;
      if (found >= (isStrange ? Likeness::full : Likeness::damaged)) return;
      damaged += found == Likeness::damaged ? 1 : 0;
    }
    const bool isUnread = isStrange && held.size() > 2 * damaged + 1;
    if (isUnread) throw Refusal(held[0].line, "nothing reads as a puzzle; " + held[0].error);
    if (!held.empty()) return;
    const std::string place = options.field.empty() ? "in it" : "under " + quote(options.field);
    refusal = "there is no puzzle " + place + chooser.describeContent();
  }

  ReadOptions options;
  Splitter lines;
  Finder finder{lines, options};
  Chooser chooser{lines, finder, options};
  bool isClassic = options.box.value_or(Box{}) == Box{} &&
                   (options.alphabet.empty() || options.alphabet == digits);
  bool started = false;
  bool isBypassing = false;  // the last line did, so the next may
  std::deque<Entry> held;
  std::string refusal;
};

Reader::Reader(std::istream& input, ReadOptions options) {
  check(options);
  stages_ = std::make_unique<Stages>(input, std::move(options));
}
Reader::Reader(Reader&& other) noexcept = default;
Reader& Reader::operator=(Reader&& other) noexcept = default;
Reader::~Reader() = default;

const std::string& Reader::refusal() const { return stages_->refusal; }

bool Reader::read(Entry& entry) {
  if (stages_->isBypassing && stages_->bypass(entry)) return true;
  try {
    if (!std::exchange(stages_->started, true)) stages_->findFirstPuzzle();
    if (!refusal().empty()) return false;
    if (stages_->held.empty()) return stages_->next(entry).has_value();
    entry = std::move(stages_->held.front());
    stages_->held.pop_front();
  } catch (const Refusal& error) {
    stages_->refusal = error.what();
    entry = {.line = error.line(), .error = error.cause()};
  }
  return true;
}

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
