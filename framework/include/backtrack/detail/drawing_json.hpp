#pragma once

// Drawings and remarks in the JSON that the step-through page reads.

#include <algorithm>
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

inline std::string toJson(const Remark& remark) {
  std::string out = R"({"text":)";
  appendJsonString(out, remark.text);
  out += R"(,"cells":)";
  printing::appendJson(out, remark.cells);
  return out + '}';
}

/// The members that are not empty, each after a comma.
inline std::string toJsonMembers(const Consequences& consequences) {
  std::string out;
  const auto append = [&](const char* name, const std::vector<Remark>& remarks) {
    if (remarks.empty()) return;
    appendJsonArray(out += name, remarks, [&](const Remark& remark) { out += toJson(remark); });
  };
  append(R"(,"forced":)", consequences.forced);
  append(R"(,"failure":)", consequences.failure);
  return out;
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
  if (!picture.lines.empty()) {
    out += R"(","strokes":")";
    for (const Stroke stroke : layout.strokes) out += static_cast<char>(stroke);
  }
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
  appendJsonArray(out, picture.cells, [&](const auto& cell) { appendJsonString(out, cell.text); });
  if (std::ranges::any_of(picture.cells, [](const auto& cell) { return cell.region != 0; })) {
    out += R"(,"regions":)";
    appendJsonArray(out, picture.cells, [&](const auto& cell) { out += concat(cell.region); });
  }
  if (isPuzzle(picture)) out += concat(R"(,"puzzle":)", puzzleJson(picture));
  out += R"(,"marks":")";
  for (const auto& cell : picture.cells) out += static_cast<char>(cell.mark);
  out += R"(","trackers":)";
  appendJsonArray(out, picture.trackers, [&](const Picture::Tracker& tracker) {
    out += R"({"name":)";
    appendJsonString(out, tracker.name);
    out += concat(R"(,"first":)", tracker.first, R"(,"taken":")");
    for (const bool taken : tracker.taken) out += taken ? '1' : '0';
    out += "\"}";
  });
  return out + '}';
}

}  // namespace backtrack::detail
