#pragma once

// Drawings in the JSON that the step-through page reads.

#include <algorithm>
#include <array>
#include <backtrack/detail/escape.hpp>
#include <backtrack/detail/picture/colors.hpp>
#include <backtrack/detail/picture/layout.hpp>
#include <backtrack/hooks.hpp>
#include <string>

namespace backtrack::detail {

template <std::ranges::input_range Range, class AppendElement>
void appendJsonArray(std::string& out, const Range& range, AppendElement appendElement) {
  appendParts(out += '[', range, ',', appendElement);
  out += ']';
}

/// The page pencils candidates in, and needs no text for them.
inline std::string_view textOnPage(const Picture::Cell& cell) {
  return cell.candidates.empty() ? std::string_view(cell.text) : std::string_view();
}

inline std::string strokesOf(const PuzzleLayout& layout) {
  std::string letters;
  for (const Stroke stroke : layout.strokes) letters += static_cast<char>(stroke);
  return letters;
}

inline std::string puzzleJson(const Picture& picture) {
  const PuzzleLayout layout = layOut(picture);
  std::string out = R"({"atCorners":)";
  printing::appendJson(out, picture.points == Picture::Points::corners);
  printing::appendJson(out += R"(,"hasGrid":)", layout.hasGrid);
  printing::appendJson(out += R"(,"rowClues":)", picture.rowClues);
  printing::appendJson(out += R"(,"columnClues":)", picture.columnClues);
  if (layout.hasNotes) {
    out += R"(,"notes":)";
    appendJsonArray(out, picture.cells,
                    [&](const auto& cell) { appendJsonString(out, cell.note); });
  }
  out += R"(,"shapes":")";
  for (const auto& cell : picture.cells) out += static_cast<char>(cell.shape);
  if (!picture.lines.empty()) out += R"(","strokes":")" + strokesOf(layout);
  if (layout.hasRegions) {
    out += R"(","colors":")";
    for (const std::size_t color : regionColors(picture)) out += "0123456789abcdef"[color];
  }
  return out + "\"}";
}

inline std::string toJson(const Drawing& drawing) {
  std::string out;
  if (const auto* text = std::get_if<std::string>(&drawing)) {
    appendJsonString(out, *text);
    return out;
  }
  const auto& picture = std::get<Picture>(drawing);
  out += concat(R"({"columns":)", picture.columns);
  out += concat(R"(,"boxRows":)", picture.boxRows);
  out += concat(R"(,"boxColumns":)", picture.boxColumns);
  out += picture.checkered ? R"(,"checkered":true)" : R"(,"checkered":false)";
  out += R"(,"texts":)";
  appendJsonArray(out, picture.cells,
                  [&](const auto& cell) { appendJsonString(out, textOnPage(cell)); });
  if (std::ranges::any_of(picture.cells, [](const auto& cell) { return cell.region != 0; })) {
    out += R"(,"regions":)";
    appendJsonArray(out, picture.cells, [&](const auto& cell) { out += concat(cell.region); });
  }
  const auto hasCandidates = [](const auto& cell) { return !cell.candidates.empty(); };
  if (std::ranges::any_of(picture.cells, hasCandidates)) {
    out += R"(,"candidates":)";
    appendJsonArray(out, picture.cells,
                    [&](const auto& cell) { printing::appendJson(out, cell.candidates); });
  }
  if (isPuzzle(picture)) out += concat(R"(,"puzzle":)", puzzleJson(picture));
  out += R"(,"marks":")";
  for (const auto& cell : picture.cells) out += static_cast<char>(cell.mark);
  out += R"(","trackers":)";
  appendJsonArray(out, picture.trackers, [&](const Picture::Tracker& tracker) {
    out += R"({"name":)";
    appendJsonString(out, tracker.name);
    constexpr std::array styles{"bits", "array", "set"};
    if (tracker.style != Picture::Tracker::Style::bits)
      out += concat(R"(,"style":")", styles.at(static_cast<std::size_t>(tracker.style)), '"');
    if (tracker.offset != 0) out += concat(R"(,"offset":)", tracker.offset);
    out += concat(R"(,"first":)", tracker.first, R"(,"taken":")");
    for (const bool taken : tracker.taken) out += taken ? '1' : '0';
    out += "\"}";
  });
  return out + '}';
}

/// What turns one picture into the next: the cells and the strokes that differ. If more than those
/// does, it is the whole of the next.
inline std::string changeJson(Picture before, const Picture& after) {
  std::string out = R"({"cells":[)";
  const char* comma = "";
  for (std::size_t at = 0; at < std::min(before.cells.size(), after.cells.size()); ++at) {
    Picture::Cell& old = before.cells[at];
    const Picture::Cell& cell = after.cells[at];
    if (old == cell || old.region != cell.region || old.note != cell.note) continue;
    if (old.shape != cell.shape && !(after.asPuzzle && after.lines.empty())) continue;
    old = cell;
    appendJsonString(out += concat(std::exchange(comma, ","), '[', at, ','), textOnPage(cell));
    out += concat(",\"", static_cast<char>(cell.mark), static_cast<char>(cell.shape), "\",");
    printing::appendJson(out, cell.candidates);
    out += ']';
  }
  out += ']';
  if (before.lines != after.lines && !before.lines.empty() && !after.lines.empty()) {
    before.lines = after.lines;
    out += concat(R"(,"strokes":")", strokesOf(layOut(after)), '"');
  }
  return before == after ? out + '}' : concat(R"({"whole":)", toJson(after), '}');
}

}  // namespace backtrack::detail
