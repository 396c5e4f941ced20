#include <backtrack/problems/detail/text.hpp>
#include <backtrack/problems/line_reader.hpp>
#include <backtrack/problems/queens/text.hpp>

namespace backtrack::queens {
namespace {

// The squares of a row, one character each. In a spreadsheet an empty cell is a free square.
std::string squaresOf(std::string_view line) {
  using namespace input::detail;
  const std::string text = plainText(line.substr(0, std::min(line.find(" #"), line.find("//"))));
  if (trimmed(text).starts_with('#') || (trimmed(text).empty() && !isOneOf('\t', text))) return "";
  Words fields = fieldsOf(text, delimiterOf(text));
  const auto holdsSeveral = [](std::string_view field) {
    return trimmed(unquoted(field)).size() > 1;
  };
  const bool isSheet = fields.size() > 1 && std::ranges::none_of(fields, holdsSeveral);
  std::string squares;
  for (const std::string_view field : fields) {
    const std::string_view content = trimmed(unquoted(field));
    squares += isSheet && content.empty() ? "." : content;
  }
  std::erase_if(squares, isSpace);
  return squares;
}

constexpr std::string_view symbols = ".QqXx";

// A line above the board is a title if most of its characters are no squares.
bool isTitle(std::string_view line) {
  const auto isSquare = [](char c) { return input::detail::isOneOf(c, symbols); };
  return 2 * std::ranges::count_if(line, isSquare) < std::ssize(line);
}

void requireSquares(std::string_view row, std::size_t line) {
  const std::size_t stray = row.find_first_not_of(symbols);
  if (stray == std::string_view::npos) return;
  std::size_t end = stray + 1;
  while (end < row.size() && input::detail::continuesCharacter(row[end])) ++end;
  throw InputError(line, "unexpected symbol " +
                             input::detail::quote(row.substr(stray, end - stray)) +
                             "; a square is '.', 'Q' for a queen or 'x' if it is blocked");
}

void addQueen(Rules& rules, Square queen, std::size_t line) {
  for (const Square earlier : rules.placed) {
    const auto shared = detail::sharedLine(earlier, queen);
    if (!shared) continue;
    throw InputError(line,
                     detail::concat("the queens at ", detail::toString(earlier), " and ",
                                    detail::toString(queen), " attack each other along ", *shared));
  }
  rules.placed.push_back(queen);
}

}  // namespace

Position readPosition(std::istream& in) {
  using detail::concat;
  LineReader lines(in, std::size_t{1} << 20);
  Position position;
  int rows = 0;
  std::size_t lastRow = 1;
  std::string title;
  while (const auto text = lines.next()) {
    const std::string squares = squaresOf(*text);
    if (squares.empty()) continue;
    if (rows == 0 && isTitle(squares)) {
      if (title.empty()) title = "; the text starts with " + input::detail::quote(*text);
      continue;
    }
    const std::size_t line = lastRow = lines.lineNumber();
    const auto width = static_cast<int>(squares.size());
    requireSquares(squares, line);
    if (rows == 0) position.n = width;
    if (position.n > largestPosition) {
      throw InputError(
          line, concat("the row has ", width, " squares, but the limit is ", largestPosition));
    }
    if (width != position.n) {
      throw InputError(line, concat("the row has ", width, width == 1 ? " square" : " squares",
                                    ", but the first has ", position.n));
    }
    if (rows == position.n) {
      throw InputError(
          line, concat("the board is ", rows,
                       " squares wide, so this row is one too many, or starts a second board"));
    }
    for (int column = 0; column < width; ++column) {
      const char square = input::detail::toLower(squares[column]);
      if (square == 'q') addQueen(position.rules, {rows, column}, line);
      if (square == 'x') position.rules.blocked.push_back({rows, column});
    }
    ++rows;
  }
  if (rows == 0) throw InputError(1, "there is no board" + title);
  if (rows < position.n) {
    throw InputError(
        lastRow, concat("the board is ", position.n, " squares wide, but ends after row ", rows));
  }
  return position;
}

}  // namespace backtrack::queens
