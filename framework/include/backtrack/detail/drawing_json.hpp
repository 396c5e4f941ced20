#pragma once

// Drawings and remarks in the JSON that the step-through page reads.

#include <backtrack/detail/escape.hpp>
#include <backtrack/hooks.hpp>
#include <string>

namespace backtrack::detail {

template <std::ranges::input_range Range, class AppendElement>
void appendJsonArray(std::string& out, Range&& range, AppendElement appendElement) {
  out += '[';
  bool first = true;
  for (const auto& element : range) {
    if (!std::exchange(first, false)) out += ',';
    appendElement(element);
  }
  out += ']';
}

inline std::string toJson(const Remark& remark) {
  std::string out = R"({"text":)";
  appendJsonString(out, remark.text);
  out += R"(,"cells":)";
  appendJsonArray(out, remark.cells, [&](std::size_t cell) { out += std::to_string(cell); });
  return out + '}';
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
