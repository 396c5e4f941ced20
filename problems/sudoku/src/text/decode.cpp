// Gives values to the symbols of one puzzle.

#include "draft.hpp"
#include "symbols.hpp"

namespace backtrack::sudoku::detail {
namespace {

constexpr std::string_view symbolsFromZero = "0123456789ABCDEFGHIJKLMNOP";
constexpr std::string_view symbolsFromA = "ABCDEFGHIJKLMNOPQRSTUVWXY";

// 0 for a blank, and nothing for a stray symbol.
std::optional<std::size_t> valueOf(const std::string& cell, std::string_view alphabet,
                                   std::size_t side) {
  if (isBlankCell(cell)) return 0;
  if (alphabet.empty()) {
    if (const auto number = numberIn(cell)) return *number <= side ? number : std::nullopt;
  }
  if (cell.size() != 1) return std::nullopt;
  for (const char symbol : {cell[0], toUpper(cell[0]), toLower(cell[0])}) {
    const std::size_t position = alphabet.find(symbol);
    if (position != std::string_view::npos) return position + 1;
  }
  if (cell[0] == '0' || isBlankOrX(cell[0])) return 0;
  return std::nullopt;
}

// A value occurs at most once a row, so more zeros than rows are blanks. Fewer are values if the
// blanks are written in another way, or if they make up a whole solution.
bool zeroIsValue(const Draft& draft) {
  const std::size_t zeros = countWhere(draft.cells, [](const auto& cell) { return cell == "0"; });
  const bool hasOtherBlanks = std::ranges::any_of(draft.cells, [](const std::string& cell) {
    return cell.empty() || (cell.size() == 1 && isBlankOrX(cell[0]));
  });
  return zeros > 0 && zeros <= draft.side && (hasOtherBlanks || zeros == draft.side);
}

// The usual alphabet that leaves the fewest stray symbols; the earlier one wins a tie.
std::string detectAlphabet(const Draft& draft) {
  const std::size_t side = draft.side;
  std::vector<std::string_view> candidates;
  if (side > 9 && draft.spaced) candidates.emplace_back();
  if (side > 9) candidates.push_back(symbolsFromA.substr(0, side));
  if (side > 9 && zeroIsValue(draft)) candidates.push_back(symbolsFromZero.substr(0, side));
  candidates.push_back(symbolsFromZero.substr(1, side));
  if (side <= 9) candidates.push_back(symbolsFromA.substr(0, side));

  std::string_view best;
  std::size_t fewest = draft.cells.size() + 1;
  for (const std::string_view alphabet : candidates) {
    const std::size_t strays = countWhere(
        draft.cells, [&](const std::string& cell) { return !valueOf(cell, alphabet, side); });
    if (strays < fewest) best = alphabet;
    fewest = std::min(fewest, strays);
    if (fewest == 0) break;
  }
  return std::string(best);
}

std::string quotedSymbol(std::string_view symbol) {
  std::size_t length = std::min<std::size_t>(symbol.size(), 12);
  while (length < symbol.size() && length < 16 && continuesCharacter(symbol[length])) ++length;
  std::string text = "'";
  for (const char c : symbol.substr(0, length)) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < ' ' || byte == 0x7F) {
      text += {'\\', 'x', symbolsFromZero[byte / 16], symbolsFromZero[byte % 16]};
    } else {
      text += c;
    }
  }
  return text + (length < symbol.size() ? "...'" : "'");
}

std::string describeStray(const Draft& draft, std::size_t cell, const std::string& alphabet) {
  return "unexpected symbol " + quotedSymbol(draft.cells[cell]) + " at " +
         describeCell(cell, draft.side) + "; the values of this " +
         describeShape(draft.side, draft.side) + " grid are " +
         (alphabet.empty() ? "1 to " + std::to_string(draft.side) : alphabet);
}

}  // namespace

void decodeDraft(const Draft& draft, const ReadOptions& options, Entry& entry) {
  const auto fail = [&](std::size_t line, std::string cause) {
    entry.grid.cells.clear();
    entry.line = line;
    entry.error = std::move(cause);
  };
  if (!draft.error.empty()) return fail(draft.errorLine, draft.error);

  const std::size_t side = draft.side;
  std::string& alphabet = entry.notation.alphabet;
  alphabet = options.alphabet.empty() ? detectAlphabet(draft) : options.alphabet;
  entry.grid.box = options.box.value_or(draft.drawnBox.value_or(*usualBox(side)));
  entry.grid.cells.clear();
  for (std::size_t cell = 0; cell < draft.cells.size(); ++cell) {
    const auto value = valueOf(draft.cells[cell], alphabet, side);
    if (!value) return fail(draft.rowLines[cell / side], describeStray(draft, cell, alphabet));
    entry.grid.cells.push_back(static_cast<std::uint8_t>(*value));
  }

  const bool hasLargestValue = std::ranges::find(entry.grid.cells, side) != entry.grid.cells.end();
  const bool guessedDigits = side <= 9 && options.alphabet.empty() && alphabet[0] == '1';
  if ((alphabet.empty() || guessedDigits) && !hasLargestValue && zeroIsValue(draft) &&
      std::ranges::any_of(draft.cells, isBlankCell)) {
    return fail(draft.rowLines[0],
                "cannot tell whether 0 is a value or a blank: numbers must run "
                "from 1 to " +
                    std::to_string(side) + (guessedDigits ? ", or give --alphabet" : ""));
  }
  if (const auto clash = findClash(entry.grid)) {
    std::string cause = describeClash(*clash, side, draft.cells[clash->first]);
    const Box box = entry.grid.box;
    const bool inBoxOnly =
        clash->first / side != clash->second / side && clash->first % side != clash->second % side;
    if (inBoxOnly && box.rows != box.columns && !options.box && !draft.drawnBox) {
      cause += " (with boxes of " + describeShape(box.rows, box.columns) + "; see --box)";
    }
    return fail(draft.rowLines[clash->second / side], cause);
  }
  entry.line = draft.rowLines[0];
  entry.error.clear();
}

}  // namespace backtrack::sudoku::detail
