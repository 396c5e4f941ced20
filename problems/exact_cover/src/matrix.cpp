// Which columns of a matrix are items, and what they are called. The others label the rows or hold
// notes, and that shows only once every row has been seen.

#include "matrix.hpp"

#include <backtrack/printing.hpp>
#include <ranges>
#include <set>
#include <stdexcept>

#include "matrix_lists.hpp"

namespace backtrack::cover::reading {
namespace {

using namespace input::detail;
using printing::concat;

/// What the cells of one column hold.
struct Column {
  void add(std::string_view cell, std::size_t row) {
    if (cell.empty()) return;
    const std::optional<bool> bit = bitOf(cell);
    ++(bit ? bits : others);
    hasZero = hasZero || bit == false;
    if (!bit) hasWord = hasWord || (!numberOf(cell) && std::ranges::any_of(cell, isInWord));
    if (row == 0) firstNumber = cell == "0" ? 0 : 1;
    countsUp = countsUp && row + 1 == bits + others && cell == std::to_string(firstNumber + row);
  }
  bool isEmpty() const { return bits + others == 0; }
  bool holdsText() const { return bits == 0 && hasWord; }

  static bool isInWord(char symbol) { return isLetter(symbol) || (symbol & 0x80) != 0; }

  std::size_t bits = 0;
  std::size_t others = 0;
  bool hasZero = false;
  bool hasWord = false;
  bool countsUp = true;  // from 0 or 1
  std::size_t firstNumber = 0;
};

class MatrixReader {
 public:
  MatrixReader(const MatrixStart& start, Reading& reading) : start_(start), reading_(reading) {}

  /// Throws std::invalid_argument for a fault in `line()`.
  void read(const std::vector<Row>& rows) {
    line_ = start_.line;
    if (rows.empty()) throw std::invalid_argument("the lists hold no row of 0s and 1s");
    survey(rows);
    if (start_.heading && !start_.isInBrackets) readHeading(start_.heading->text, rows[0].text);
    chooseItems(rows.size());
    for (const std::string& name : itemNames()) reading_.instance.addPrimary(name);
    for (const Row& row : rows) addOption(row);
  }

  std::size_t line() const { return line_; }

 private:
  void survey(const std::vector<Row>& rows) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const Cells cells = cellsOf(rows[row].text, start_.delimiter);
      columns_.resize(std::max(columns_.size(), cells.size()));
      for (std::size_t at = 0; at < cells.size(); ++at) columns_[at].add(cells[at], row);
    }
    writesZeros_ = std::ranges::any_of(columns_, [](const Column& column) {
      return column.hasZero && (!column.countsUp || column.others == 0);
    });
    widest_ = columns_.size();
    // Where no cell is left empty for a zero, a delimiter that ends each row adds no column.
    const bool isFull =
        !start_.heading &&
        std::ranges::all_of(columns_ | std::views::take(widest_ - 1),
                            [&](const Column& column) { return column.bits == rows.size(); });
    while ((writesZeros_ || isFull) && columns_.size() > 1 && columns_.back().isEmpty())
      columns_.pop_back();
  }

  void readHeading(std::string_view text, std::string_view firstRow) {
    heading_ = cellsOf(text, start_.delimiter);
    while (!heading_.empty() && heading_.back().empty()) heading_.pop_back();
    // Pandas prints nothing but spaces above its index.
    const bool isIndented = text.find_first_not_of(' ') > firstRow.find_first_not_of(' ');
    if (isIndented && heading_.size() + 1 == columns_.size() && isIndex(columns_[0], true))
      heading_.insert(heading_.begin(), "");

    const auto isBit = [](std::string_view cell) { return bitOf(cell).has_value(); };
    if (heading_.size() == columns_.size() && std::ranges::any_of(heading_, isBit) &&
        !numbersTheColumns(heading_) && !headsAnIndex(heading_[0])) {
      throw std::invalid_argument("the row above is neither the columns' names nor all 0s and 1s");
    }
  }

  /// The numbers of two rows, 0 and 1, look like entries, so there the heading must tell.
  static bool isIndex(const Column& column, bool isHeadedSo) {
    if (column.others == 0) return isHeadedSo && column.countsUp;
    return isHeadedSo || column.countsUp;
  }

  bool labelsTheRows(std::size_t at, std::size_t rows) const {
    const Column& column = columns_[at];
    const bool isNamed = heading_.size() == columns_.size();
    const bool hasLabels = column.bits == 0 && (isNamed || rows > 1 || column.hasWord);
    return hasLabels || isIndex(column, isNamed && headsAnIndex(heading_[at]));
  }

  void chooseItems(std::size_t rows) {
    std::size_t end = columns_.size();
    while (end > 0 && columns_[end - 1].bits == 0) --end;
    bool hasLabels = false;
    for (std::size_t at = 0; at < columns_.size(); ++at) {
      const Column& column = columns_[at];
      const bool isNamed = at < heading_.size() && !heading_[at].empty();
      const bool mayLabel = items_.empty() && at + 1 < end && (!hasLabels || column.others > 0);
      if (column.isEmpty()) {
        if (!writesZeros_ && (isNamed || heading_.size() < end)) refuseEmptyColumn(at);
      } else if (mayLabel && labelsTheRows(at, rows)) {
        hasLabels = true;
      } else if (column.holdsText() && (at >= end || isNamed)) {
        warn(concat("column ", at + 1, " holds no 0 or 1, so it is skipped as notes"));
      } else {
        items_.push_back(at);
      }
    }
    for (std::size_t at = 0; at < std::min(heading_.size(), widest_); ++at) {
      if (!heading_[at].empty() && (at >= columns_.size() || columns_[at].isEmpty()))
        warn(concat("column ", at + 1, " is empty, so it is skipped; if it is an item, write a 0"));
    }
    if (items_.empty()) throw std::invalid_argument("no column holds 0s and 1s");
  }

  [[noreturn]] static void refuseEmptyColumn(std::size_t at) {
    throw std::invalid_argument(
        concat("column ", at + 1,
               " is empty; if it is an item that no row covers, write a 0 in it, and otherwise "
               "delete it"));
  }

  /// From the heading if it fits the columns, and otherwise their numbers.
  std::vector<std::string> itemNames() const {
    const bool namesColumns = heading_.size() > items_.back() && heading_.size() <= columns_.size();
    const bool namesItems = heading_.size() == items_.size();
    std::vector<std::string> names;
    for (std::size_t item = 0; item < items_.size(); ++item) {
      std::string& name = names.emplace_back(std::to_string(item + 1));
      if (namesColumns || namesItems) name = heading_[namesColumns ? items_[item] : item];
      std::ranges::replace_if(
          name, [](char symbol) { return isOneOf(symbol, " :|"); }, '_');
    }
    // Checkpoints hold names with U+FFFD for each stray byte, so that stays where it loses nothing.
    std::set<std::string> distinct;
    for (const std::string& name : names) distinct.insert(withStrays(name, Strays::replaced));
    const Strays shown = distinct.size() == names.size() ? Strays::replaced : Strays::spelledOut;
    for (std::string& name : names) name = withStrays(name, shown);
    return names;
  }

  void addOption(const Row& row) {
    line_ = row.line;
    const Cells cells = cellsOf(row.text, start_.delimiter);
    std::vector<std::string> option;
    for (std::size_t item = 0; item < items_.size(); ++item) {
      const std::size_t at = items_[item];
      if (at >= cells.size()) {
        throw std::invalid_argument(concat("the matrix has ", items_.back() + 1,
                                           " columns, but this row has ", cells.size()));
      }
      const std::optional<bool> bit = bitOf(cells[at]);
      if (!bit && !cells[at].empty()) {
        throw std::invalid_argument(
            concat("column ", at + 1, " holds ", quote(cells[at]), ", which is neither 0 nor 1"));
      }
      if (!bit && writesZeros_ && !std::exchange(warnedOfBlank_, true))
        warn("an empty cell is read as 0, here and below");
      if (bit == true) option.push_back(reading_.instance.name(item));
    }
    reading_.instance.addOption(option);
    if (option.empty()) warn("a row with no 1 is skipped");
  }

  void warn(std::string text) { reading_.warnings.push_back({line_, std::move(text)}); }

  const MatrixStart& start_;
  Reading& reading_;
  std::size_t line_ = 0;
  std::vector<Column> columns_;
  std::size_t widest_ = 0;  // with any empty columns at the end
  Cells heading_;
  std::vector<std::size_t> items_;  // the places of their columns
  bool writesZeros_ = false;        // and does not leave their cells empty
  bool warnedOfBlank_ = false;
};

std::vector<Row> rowsFrom(Lines& lines, std::size_t firstLine) {
  std::vector<Row> rows;
  lines.rewind();
  lines.commit();
  while (auto row = nextRow(lines)) {
    if (row->line >= firstLine) rows.push_back(std::move(*row));
  }
  return rows;
}

}  // namespace

Reading readMatrix(Lines& lines, const MatrixStart& start) {
  Reading reading;
  MatrixReader reader(start, reading);
  try {
    reader.read(start.isInBrackets ? rowsInLists(lines, start.line) : rowsFrom(lines, start.line));
  } catch (const std::invalid_argument& error) {
    reading.fault.emplace(reader.line() == 0 ? lines.number() : reader.line(), error.what());
  }
  return reading;
}

}  // namespace backtrack::cover::reading
