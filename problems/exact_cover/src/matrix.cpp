#include "matrix.hpp"

#include <backtrack/printing.hpp>
#include <backtrack/problems/detail/text.hpp>
#include <charconv>
#include <stdexcept>
#include <utility>

namespace backtrack::cover::reading {
namespace {

using namespace input::detail;
using Row = std::vector<std::string>;

bool isBit(std::string_view entry) { return entry == "0" || entry == "1"; }
bool isBitRow(const Row& row) { return !row.empty() && std::ranges::all_of(row, isBit); }

// Spreadsheets and numpy write "1.0" and "1.000e+00".
std::string plainEntry(std::string_view entry) {
  double value = -1;
  const char* const end = entry.data() + entry.size();
  const bool isReal = entry.find_first_of(".eE") != std::string_view::npos &&
                      std::from_chars(entry.data(), end, value).ptr == end;
  if (isReal && (value == 0 || value == 1)) return value == 0 ? "0" : "1";
  return std::string(entry);
}

// Entries are parted by delimiters or by spaces. Digits alone need nothing between them.
Row splitRow(std::string_view text) {
  const char delimiter = delimiterOf(text);
  const Words fields = delimiter == '\t' ? wordsOf(text, isSpace) : fieldsOf(text, delimiter);
  Row row;
  for (const std::string_view field : fields) row.push_back(plainEntry(trimmed(unquoted(field))));
  while (!row.empty() && row.back().empty()) row.pop_back();
  if (row.size() != 1 || !std::ranges::all_of(row[0], isDigit)) return row;
  Row digits;
  for (const char digit : row[0]) digits.emplace_back(1, digit);
  return digits;
}

// The next line that is neither empty nor a comment; no entries at the end.
Row nextRow(Lines& lines) {
  while (const auto line = lines.next()) {
    const std::string text = plainText(line->substr(0, line->find("//")));
    const std::string_view content = trimmed(text);
    if (content.starts_with('|') || content.starts_with("# ")) continue;
    Row row = splitRow(content);
    // In "#N/A,0,1" the '#' starts a bad entry, and no comment.
    if (!row.empty() && (content[0] != '#' || isBit(row.back()))) return row;
  }
  return {};
}

bool countsUp(const Row& row) {
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (row[column] != std::to_string(column + (row[0] == "0" ? 0 : 1))) return false;
  }
  return !isBitRow(row);
}

// A row of the matrix, perhaps damaged, and not a title or the names of the columns.
bool holdsBits(const Row& row) {
  return 2 * std::ranges::count_if(row, isBit) > std::ssize(row) && !countsUp(row);
}

}  // namespace

bool startsMatrix(Lines& lines) {
  constexpr int mostHeadings = 4;
  std::size_t widest = 0;
  for (int heading = 0; heading <= mostHeadings; ++heading) {
    const Row row = nextRow(lines);
    // A short row of bits under a wider line is an option, in a file whose items are numbered.
    if (isBitRow(row) && (row.size() > 2 || row.size() >= widest)) return true;
    widest = std::max(widest, row.size());
  }
  return false;
}

Instance readMatrix(Lines& lines, const WarningHandler& warn) {
  Row names;
  Row row = nextRow(lines);
  while (!row.empty() && !holdsBits(row)) names = std::exchange(row, nextRow(lines));
  if (names.size() == row.size() && std::ranges::any_of(names, isBit) && !countsUp(names)) {
    throw std::invalid_argument("the row above is neither the columns' names nor all 0s and 1s");
  }
  Instance instance;
  for (std::size_t column = 0; column < row.size(); ++column) {
    instance.addPrimary(names.size() == row.size() ? names[column] : std::to_string(column + 1));
  }
  for (; !row.empty(); row = nextRow(lines)) {
    if (row.size() != instance.itemCount()) {
      throw std::invalid_argument(printing::concat("the matrix has ", instance.itemCount(),
                                                   " columns, but this row has ", row.size()));
    }
    Row option;
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (!isBit(row[column])) {
        throw std::invalid_argument(printing::concat(
            "column ", column + 1, " holds ", quote(row[column]), ", which is neither 0 nor 1"));
      }
      if (row[column] == "1") option.push_back(instance.name(column));
    }
    instance.addOption(option);
    if (option.empty() && warn) warn(lines.number(), "a row with no 1 is skipped");
  }
  return instance;
}

}  // namespace backtrack::cover::reading
