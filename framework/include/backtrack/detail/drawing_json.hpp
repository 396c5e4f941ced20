#pragma once

// Drawings and remarks in the JSON that the step-through page reads.

#include <algorithm>
#include <backtrack/detail/escape.hpp>
#include <backtrack/hooks.hpp>
#include <string>

namespace backtrack::detail {

using printing::concat;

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
