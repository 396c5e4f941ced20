// Chooses between Knuth's format and a matrix. Any word can name an item, so a few files fit both.

#include <backtrack/problems/exact_cover/text.hpp>

#include "knuth.hpp"
#include "matrix.hpp"

namespace backtrack::cover {
namespace reading {
namespace {

Reading readEitherFormat(Lines& lines) {
  const std::optional<MatrixStart> start = findMatrix(lines);
  if (!start) return readKnuth(lines, Afterwards::done);

  Reading knuth = readKnuth(lines, Afterwards::readAgain);
  if (!knuth.fault && startsWithBarredItems(lines)) return knuth;
  // A title that lists the very words of the row below it is no title, but the list of items.
  const bool listsTheFirstRow =
      knuth.instance.optionCount() > 0 && (!knuth.fault || knuth.fault->line() > start->line);
  if (start->heading && listsTheFirstRow) return knuth;

  Reading matrix = readMatrix(lines, *start);
  if (matrix.fault) {
    // Two rows of a matrix can pass for two items and an option by chance, but not for more.
    const std::size_t items = knuth.instance.itemCount();
    return listsTheFirstRow && items > (knuth.fault ? 2 : 1) ? std::move(knuth) : std::move(matrix);
  }
  if (!knuth.isPlausible() || knuth.instance.itemCount() == 1 || start->isInBrackets) return matrix;
  // In `0,1 1,1` the commas are part of the names, as they are not in `0, 1, 1`.
  if (start->delimiter == ',' && !knuth.instance.name(0).ends_with(',')) return knuth;
  if (start->delimiter == ' ') {
    matrix.fault.emplace(
        start->line,
        "this may be a row of a matrix, or list the items in Knuth's format; for a "
        "matrix, write commas, as in '1,0'; for items, end this line with ' |'");
  }
  return matrix;
}

}  // namespace
}  // namespace reading

Instance read(std::istream& in, const WarningHandler& warn) {
  reading::Lines lines(in);
  reading::Reading chosen = reading::readEitherFormat(lines);
  if (chosen.fault) throw InputError(*chosen.fault);
  if (chosen.instance.optionCount() == 0)
    chosen.warnings.push_back({lines.number(), "the file lists items, but no option"});
  for (const auto& [line, text] : chosen.warnings) {
    if (warn) warn(line, text);
  }
  return std::move(chosen.instance);
}

std::string toText(const Instance& instance) {
  std::string text;
  std::string secondary;
  for (std::size_t item = 0; item < instance.itemCount(); ++item) {
    std::string& list = instance.isPrimary(item) ? text : secondary;
    list.append(list.empty() ? "" : " ").append(instance.name(item));
  }
  const bool needsBar = !secondary.empty() || reading::mayStartMatrix(text);
  text.append(needsBar ? " |" : "").append(secondary.empty() ? "" : " ").append(secondary);
  text.append("\n");
  for (std::size_t option = 0; option < instance.optionCount(); ++option) {
    text.append(instance.optionText(option)).append("\n");
  }
  return text;
}

}  // namespace backtrack::cover
