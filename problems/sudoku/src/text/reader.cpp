// Reading goes in stages:
//
//   Window        reads lines on demand and classifies each one alone
//   PuzzleFinder  groups them into the cells of one puzzle
//   decodeDraft   gives the symbols their values
//
// The commonest line by far, 81 digits and blanks, bypasses all three.

#include <backtrack/problems/sudoku/text.hpp>

#include <array>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "finder.hpp"

namespace backtrack::sudoku {
namespace {

constexpr std::string_view nineDigits = "123456789";

ReadOptions checkedOptions(ReadOptions options) {
  if (options.box && !detail::isSupported(*options.box)) {
    throw std::invalid_argument(detail::describeUnsupported(*options.box));
  }
  const std::string& alphabet = options.alphabet;
  if (alphabet.empty()) return options;
  if (!std::ranges::all_of(alphabet, detail::isAlphanumeric)) {
    throw std::invalid_argument("an alphabet may hold only the letters A to Z and digits");
  }
  for (const char symbol : alphabet) {
    if (alphabet.find(symbol) != alphabet.rfind(symbol)) {
      throw std::invalid_argument(std::string("the alphabet repeats the symbol ") + symbol);
    }
  }
  const std::string size = "the alphabet has " + std::to_string(alphabet.size()) + " symbols, ";
  if (options.box && options.box->side() != alphabet.size()) {
    throw std::invalid_argument(size + "but the box has " + std::to_string(options.box->side()) +
                                " cells");
  }
  if (!detail::usualBox(alphabet.size())) {
    throw std::invalid_argument(size + "which fits no grid from 4x4 to 25x25");
  }
  return options;
}

bool endsPlainField(char c) { return detail::isOneOf(c, " \t,;:"); }

// Passes over a short first field, such as a serial number.
std::string_view withoutIdentifier(std::string_view line) {
  for (std::size_t length = 0; length < 16 && length < line.size(); ++length) {
    if (endsPlainField(line[length])) return line.substr(length + 1);
    if (!detail::isAlphanumeric(line[length])) break;
  }
  return {};
}

// True if the line starts with a valid 9x9 in digits, dots and zeros, which is then in `grid`.
bool readPlainLine(std::string_view line, Grid& grid) {
  constexpr std::size_t cells = 81;
  if (line.size() < cells || (line.size() > cells && !endsPlainField(line[cells]))) return false;
  // No branch and no aliasing, so that the compiler can convert many cells at once.
  std::array<std::uint8_t, cells> values{};
  std::uint8_t strays = 0;
  std::uint8_t zeros = 0;
  for (std::size_t cell = 0; cell < cells; ++cell) {
    const auto digit = static_cast<std::uint8_t>(line[cell] - '0');
    const std::uint8_t value = line[cell] == '.' ? 0 : digit;
    values[cell] = value;
    strays |= value > 9 ? 1 : 0;
    zeros = static_cast<std::uint8_t>(zeros + (digit == 0 ? 1 : 0));
  }
  // So few zeros may be values.
  if (strays != 0 || (zeros > 0 && zeros <= 9)) return false;
  // A full grid may be the solution of a puzzle further along the line.
  if (line.size() > 2 * cells && std::ranges::find(values, 0) == values.end()) return false;
  grid.box = {3, 3};
  grid.cells.assign(values.begin(), values.end());
  return !findClash(grid);
}

}  // namespace

struct Reader::Stages {
  Stages(std::istream& input, ReadOptions given)
      : options(checkedOptions(std::move(given))),
        window(input, options),
        finder(window, options),
        allowsPlainLines(options.box.value_or(Box{}) == Box{} &&
                         (options.alphabet.empty() || options.alphabet == nineDigits)) {}

  ReadOptions options;
  detail::Window window;
  detail::PuzzleFinder finder;
  bool allowsPlainLines;
};

Reader::Reader(std::istream& input, ReadOptions options)
    : stages_(std::make_unique<Stages>(input, std::move(options))) {}
Reader::Reader(Reader&& other) noexcept = default;
Reader& Reader::operator=(Reader&& other) noexcept = default;
Reader::~Reader() = default;

bool Reader::read(Entry& entry) {
  detail::Window& window = stages_->window;
  while (true) {
    if (stages_->allowsPlainLines && window.idle()) {
      const auto text = window.nextText();
      if (!text) return false;
      if (readPlainLine(*text, entry.grid) || readPlainLine(withoutIdentifier(*text), entry.grid)) {
        if (entry.notation.alphabet != nineDigits) entry.notation.alphabet = nineDigits;
        entry.line = window.lineNumber();
        entry.error.clear();
        stages_->finder.notePuzzleLine();
        return true;
      }
      window.add(*text);
    }
    if (window.is(0, detail::LineKind::end)) return false;
    if (const auto draft = stages_->finder.step()) {
      detail::decodeDraft(*draft, stages_->options, entry);
      return true;
    }
  }
}

Grid parse(std::string_view text, const ReadOptions& options) {
  std::istringstream input{std::string(text)};
  Reader reader(input, options);
  Entry entry;
  if (!reader.read(entry)) throw InputError(1, "there is no puzzle");
  if (!entry.error.empty()) throw InputError(entry.line, entry.error);
  if (Entry second; reader.read(second)) {
    throw InputError(second.line, "there is more than one puzzle");
  }
  return std::move(entry.grid);
}

}  // namespace backtrack::sudoku
