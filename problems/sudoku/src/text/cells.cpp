// Splits one line into cells.

#include <optional>
#include <utility>

#include "line.hpp"
#include "symbols.hpp"

namespace backtrack::sudoku::detail {
namespace {

std::string_view unquoted(std::string_view word) {
  word = trimmed(word);
  if (word.size() >= 2 && isOneOf(word.front(), "\"'") && word.back() == word.front()) {
    return trimmed(word.substr(1, word.size() - 2));
  }
  return word;
}

std::vector<std::string_view> splitAt(std::string_view text, char delimiter) {
  std::vector<std::string_view> fields;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(delimiter, start), text.size());
    fields.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return fields;
}

void noteBar(Line& line) {
  const bool repeated = !line.bars.empty() && line.bars.back() == line.width();
  if (!line.cells.empty() && !repeated) line.bars.push_back(line.width());
}

void dropClosingBar(Line& line) {
  if (!line.bars.empty() && line.bars.back() == line.width()) line.bars.pop_back();
}

// One of these alone is more likely a stray symbol than a bar.
std::string withPlainBars(std::string_view text) {
  std::string result(text);
  for (const char bar : {'!', ':', '/'}) {
    if (std::ranges::count(text, bar) >= 2) std::ranges::replace(result, bar, '|');
  }
  return result;
}

char commonestDelimiter(std::string_view text) {
  const auto commas = std::ranges::count(text, ',');
  const auto semicolons = std::ranges::count(text, ';');
  const auto tabs = std::ranges::count(text, '\t');
  if (tabs > std::max(commas, semicolons) + 1 || commas + semicolons == 0) return '\t';
  // With decimal commas, as in "5,0;3,0", the commas may be one ahead.
  return semicolons > 0 && semicolons + 1 >= commas ? ';' : ',';
}

std::optional<Line> splitFields(const std::vector<std::string_view>& fields) {
  Line line{.spacing = Spacing::fields};
  for (const std::string_view field : fields) {
    if (trimmed(field) == "|") {
      noteBar(line);
    } else {
      line.cells.push_back(plainCell(field));
    }
  }
  const std::size_t words = line.width() - countWhere(line.cells, isCell);
  const std::size_t filled = countWhere(line.cells, [](const auto& c) { return !c.empty(); });
  const bool oneStray = words == 1 && line.width() >= 4 && filled > 1;
  if (words > 0 && !oneStray && 2 * words >= filled) return std::nullopt;
  dropClosingBar(line);
  return line;
}

// Reads "| 5 |   | 3 |" and "| 5   3 |   7   |", where a blank is drawn as a space.
std::optional<Line> splitDrawnCells(std::string_view text) {
  if (text.size() < 2 || text.front() != '|' || text.back() != '|') return std::nullopt;
  const auto fields = splitAt(text.substr(1, text.size() - 2), '|');
  const auto holdsOneCell = [](std::string_view field) {
    return !field.empty() && isCell(plainCell(field));
  };
  const auto isPadded = [](std::string_view field) { return field.starts_with(' '); };
  if (fields.size() >= 4 && std::ranges::all_of(fields, holdsOneCell) &&
      std::ranges::any_of(fields, isPadded)) {
    return splitFields(fields);
  }
  const std::size_t cellsInBox = fields[0].size() / 2;
  if (cellsInBox != fields.size() && (cellsInBox != 3 || fields.size() != 2)) return std::nullopt;
  Line line{.spacing = Spacing::spaces};
  for (const std::string_view field : fields) {
    if (field.size() != 2 * cellsInBox + 1) return std::nullopt;
    noteBar(line);
    for (std::size_t position = 0; position < field.size(); ++position) {
      if (position % 2 == 1) {
        line.cells.emplace_back(trimmed(field.substr(position, 1)));
      } else if (field[position] != ' ') {
        return std::nullopt;
      }
    }
  }
  // Among written blanks, a gap is a lost cell and not one more blank.
  const auto isWrittenBlank = [](const std::string& c) { return c == "0" || c == "." || c == "_"; };
  if (std::ranges::any_of(line.cells, isWrittenBlank)) return std::nullopt;
  return line;
}

std::optional<Line> splitWords(std::string_view text) {
  Line line{.spacing = Spacing::spaces};
  for (std::size_t start = 0; start < text.size();) {
    std::size_t end = start;
    while (end < text.size() && !isSpace(text[end]) && text[end] != '|') ++end;
    if (end > start) line.cells.push_back(plainCell(text.substr(start, end - start)));
    if (end < text.size() && text[end] == '|') noteBar(line);
    start = end + 1;
  }
  dropClosingBar(line);
  if (line.width() < 4 || 4 * countWhere(line.cells, isCell) < 3 * line.width()) {
    return std::nullopt;
  }
  return line;
}

}  // namespace

std::string plainCell(std::string_view word) {
  word = unquoted(word);
  if (word.size() <= 1) return std::string(word);
  if (word.size() == 2 && word[0] == word[1] && isBlankMark(word[0])) return {word[0]};

  const bool hasExponent = word.ends_with("e+00") || word.ends_with("E+00");
  const std::string_view number = word.substr(0, word.size() - (hasExponent ? 4 : 0));
  std::string_view whole = number.substr(0, number.find_first_of(".,"));
  const std::string_view fraction = number.substr(std::min(whole.size() + 1, number.size()));
  const bool isWhole = fraction.find_first_not_of('0') == std::string_view::npos;
  if (isWhole && whole == "-1") return ".";
  if (whole.size() == 2 && whole[0] == '0' && isDigit(whole[1])) whole.remove_prefix(1);
  if (isWhole && numberIn(whole)) return std::string(whole);

  const std::string name = lowered(word.substr(0, 5));
  if (name == "none" || name == "null" || name == "nan" || name == "nil" || word == "NA")
    return ".";
  return std::string(word);
}

bool isCell(std::string_view cell) {
  return cell.size() - countWhere(cell, continuesCharacter) <= 1 || numberIn(cell).has_value();
}

Line splitCharacters(std::string_view text) {
  Line line;
  const bool spacesAreBars = text.find('|') == std::string_view::npos;
  for (const char c : text) {
    if (continuesCharacter(c) && !line.cells.empty()) {
      line.cells.back() += c;
    } else if (!isSpace(c) && c != '|') {
      line.cells.emplace_back(1, c);
    } else if (c == '|' || spacesAreBars) {
      noteBar(line);
    }
  }
  dropClosingBar(line);
  return line;
}

Line splitCells(std::string_view text) {
  const char delimiter = commonestDelimiter(text);
  const auto fields = splitAt(text, delimiter);
  if (fields.size() > 1) {
    if (auto line = splitFields(fields)) return std::move(*line);
  }
  // The text may be one field of a table, with only margins around it.
  const auto isFilled = [](std::string_view field) { return !unquoted(field).empty(); };
  if (countWhere(fields, isFilled) == 1) {
    const std::string_view field = unquoted(*std::ranges::find_if(fields, isFilled));
    const bool strayDelimiter = delimiter != '\t' && fields.size() == 2 && fields[0].empty();
    if (!strayDelimiter) text = field;
  } else if (text.size() > 2 && text.find(text.front(), 1) == text.size() - 1) {
    text = unquoted(text);
  }
  const std::string plain = withPlainBars(trimmed(text));
  if (auto line = splitDrawnCells(plain)) return std::move(*line);
  if (auto line = splitWords(plain)) return std::move(*line);
  return splitCharacters(plain);
}

}  // namespace backtrack::sudoku::detail
