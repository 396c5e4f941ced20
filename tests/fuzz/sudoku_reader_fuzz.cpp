// Feeds the Sudoku reader arbitrary bytes. Every entry must be either a fault with a line, or a
// valid grid whose clues read back unchanged from its boxed form.

#include <backtrack/problems/sudoku/text.hpp>

#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>

namespace {

using namespace backtrack::sudoku;

ReadOptions optionsFor(std::uint8_t selector) {
  switch (selector % 8) {
    case 0: return {.box = Box{2, 2}};
    case 1: return {.box = Box{3, 2}};
    case 2: return {.alphabet = "0xaB"};
    case 3: return {.field = "a"};
    default: return {};
  }
}

// Bytes that are no text end the input.
bool readEntry(Reader& reader, Entry& entry) {
  try {
    return reader.read(entry);
  } catch (const backtrack::InputError&) {
    return false;
  }
}

void check(const Entry& entry) {
  if (entry.line == 0 || entry.error.empty() == entry.grid.cells.empty()) std::abort();
  if (!entry.error.empty()) return;
  validate(entry.grid);
  std::string text;
  appendBoxed(text, entry.grid, entry.notation);
  const Grid clues{entry.grid.box, entry.grid.cells};
  if (parse(text, {.alphabet = entry.notation.alphabet}) != clues) std::abort();
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0 || size > maxLineBytes / 4) return 0;  // so that no line passes the limit
  std::istringstream input(std::string(data + 1, data + size));
  Reader reader(input, optionsFor(data[0]));
  for (Entry entry; readEntry(reader, entry);) check(entry);
  return 0;
}
