// The packings are those of pzprjs (https://github.com/robx/pzprjs). It skips what it cannot read,
// and leaves the rest of a short address blank. Both would change the puzzle, so here they are
// faults.

#include "packing.hpp"

#include <array>
#include <boost/pending/disjoint_sets.hpp>
#include <map>

namespace backtrack::pencil::detail {
namespace {

constexpr std::string_view addressDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int bordersInADigit = 5;

// A number from 16 is a sign, and then so many hexadecimal digits, which count from an offset.
struct LongNumber {
  char sign;
  int digits;
  int offset;
};
constexpr std::array<LongNumber, 6> longNumbers{
    {{'-', 2, 0}, {'+', 3, 0}, {'=', 3, 4096}, {'@', 3, 8192}, {'*', 4, 12240}, {'$', 5, 77776}}};

class Unpacker {
 public:
  Unpacker(AddressCursor& cursor, Sheet& sheet, const Notation& notation)
      : cursor_(cursor), sheet_(sheet), notation_(notation) {}

  void unpack() {
    while (cellsLeft() > 0) {
      start_ = cursor_.position();
      unpackNext();
    }
    if (cursor_.rest().empty()) return;
    const bool mayBeBorders = notation_.packing == Notation::Packing::hexadecimal &&
                              cursor_.rest().size() == digitsOfBorders();
    cursor_.refuse(quote(cursor_.rest()) + " follows the grid's last cell" +
                   (mayBeBorders ? "; given borders are a variant, which is not supported" : ""));
  }

 private:
  void unpackNext() {
    switch (notation_.packing) {
      case Notation::Packing::sides: return unpackSides();
      case Notation::Packing::pearls: return unpackPearls();
      case Notation::Packing::hexadecimal: return unpackHexadecimal();
      case Notation::Packing::base36: return unpackBase36();
      case Notation::Packing::borders: return unpackBorders();
    }
  }

  // One digit gives a number from 0 to 4 and up to two blanks, which may lie past the last cell.
  void unpackSides() {
    if (takeBlanks()) return;
    if (take('.')) return add(hidden);
    const int digit = takeNumber(1, 15);
    add(digit % 5);
    for (int blanks = std::min(digit / 5, cellsLeft()); blanks > 0; --blanks) add(blank);
  }

  // One digit gives three cells, in base 3.
  void unpackPearls() {
    constexpr std::array pearls{blank, whitePearl, blackPearl};
    const int digit = takeNumber(1, 27);
    for (const int weight : {9, 3, 1}) {
      const int cell = pearls[digit / weight % 3];
      if (cell != blank || cellsLeft() > 0) add(cell);
    }
  }

  void unpackHexadecimal() {
    if (takeBlanks()) return;
    if (take('.')) return add(hidden);
    for (const auto& [sign, digits, offset] : longNumbers) {
      if (take(sign)) return add(offset + takeNumber(digits, 16));
    }
    add(takeNumber(1, 16));
  }

  void unpackBase36() {
    if (take('.')) return add(blank);
    if (take('@') || take('%')) return add(hidden);
    add(takeNumber(take('-') ? 2 : 1, 36));
  }

  // A bit for each pair of cells side by side, and then one for each pair above each other.
  void unpackBorders() {
    const int rows = sheet_.rows;
    const int columns = sheet_.columns;
    const std::vector<bool> beside = takeBits(rows * (columns - 1));
    const std::vector<bool> below = takeBits((rows - 1) * columns);
    boost::disjoint_sets_with_storage<> regions(cellsLeft());
    for (int cell = 0; cell < rows * columns; ++cell) {
      const int row = cell / columns;
      if (cell % columns < columns - 1 && !beside[cell - row]) regions.union_set(cell, cell + 1);
      if (row < rows - 1 && !below[cell]) regions.union_set(cell, cell + columns);
    }
    std::map<std::size_t, int> numbers;
    for (int cell = 0; cell < rows * columns; ++cell) {
      const int unused = static_cast<int>(numbers.size());
      add(numbers.try_emplace(regions.find_set(cell), unused).first->second);
    }
    if (const Fault fault = faultOfRegions(sheet_)) cursor_.refuseAt(start_, *fault);
  }

  std::size_t digitsOfBorders() const {
    const auto digitsFor = [](int bits) { return (bits + bordersInADigit - 1) / bordersInADigit; };
    return digitsFor(sheet_.rows * (sheet_.columns - 1)) +
           digitsFor((sheet_.rows - 1) * sheet_.columns);
  }

  std::vector<bool> takeBits(int count) {
    std::vector<bool> bits;
    while (std::ssize(bits) < count) {
      const int digit = takeNumber(1, 1 << bordersInADigit);
      for (int bit = bordersInADigit - 1; bit >= 0; --bit) bits.push_back((digit >> bit & 1) != 0);
    }
    return bits;
  }

  // The letters from g to z are runs of 1 to 20 blanks.
  bool takeBlanks() {
    const char letter = peek();
    if (letter < 'g' || letter > 'z') return false;
    cursor_.skip(1);
    for (char run = 'g'; run <= letter; ++run) add(blank);
    return true;
  }

  int takeNumber(int digits, int base) {
    int number = 0;
    for (; digits > 0; --digits) {
      const std::size_t digit = addressDigits.substr(0, base).find(peek());
      if (digit == std::string_view::npos) refuseSymbol();
      number = number * base + static_cast<int>(digit);
      cursor_.skip(1);
    }
    return number;
  }

  bool take(char sign) {
    if (peek() != sign) return false;
    cursor_.skip(1);
    return true;
  }

  char peek() const {
    if (!cursor_.rest().empty()) return cursor_.rest().front();
    if (notation_.packing == Notation::Packing::borders) {
      cursor_.refuse("the address is cut short; the borders need " +
                     counted(digitsOfBorders(), "character"));
    }
    cursor_.refuse("the address is cut short after " + std::to_string(sheet_.cells.size()) +
                   " of " + counted(sheet_.cells.size() + cellsLeft(), "cell"));
  }

  [[noreturn]] void refuseSymbol() const {
    const std::string_view rest = cursor_.rest();
    const std::string symbol(rest.begin(),
                             std::find_if_not(rest.begin() + 1, rest.end(), continuesCharacter));
    cursor_.refuse("unknown symbol " + quote(symbol));
  }

  void add(int cell) {
    if (cellsLeft() == 0) cursor_.refuseAt(start_, "it gives more cells than the grid has");
    if (const Fault fault = faultOfCell(cell, sheet_, notation_)) cursor_.refuseAt(start_, *fault);
    sheet_.cells.push_back(cell);
  }

  int cellsLeft() const {
    return sheet_.rows * sheet_.columns - static_cast<int>(sheet_.cells.size());
  }

  AddressCursor& cursor_;
  Sheet& sheet_;
  const Notation& notation_;
  std::size_t start_ = 0;  // of the characters that give the next cell
};

}  // namespace

void unpackCells(AddressCursor& cursor, Sheet& sheet, const Notation& notation) {
  Unpacker(cursor, sheet, notation).unpack();
}

}  // namespace backtrack::pencil::detail
