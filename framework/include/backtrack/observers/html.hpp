#pragma once

#include <array>
#include <backtrack/detail/page.hpp>  // made by the build from framework/page
#include <backtrack/observers/tree_recorder.hpp>
#include <ostream>
#include <string_view>

namespace backtrack {

/// Writes one self-contained page that replays the recorded search.
inline void writeHtml(std::ostream& out, const TreeRecorder& tree, std::string_view title) {
  constexpr std::array kinds{"inner", "solution", "deadEnd", "rejected", "counted"};
  std::string json = R"({"title":)";
  detail::appendJsonString(json, title);
  const auto& [solutionsExtend, hidSolutions, advice] = recordedModel(tree);
  printing::appendJson(json += R"(,"solutionsExtend":)", solutionsExtend);
  printing::appendJson(json += R"(,"hidSolutions":)", hidSolutions);
  printing::appendJson(json += R"(,"advice":)", advice);
  detail::appendJsonArray(json += R"(,"scenes":)", recordedScenes(tree),
                          [&](const std::string& scene) { json.append("\n").append(scene); });
  json += tree.isCut() ? R"(,"cut":true,"nodes":)" : R"(,"cut":false,"nodes":)";
  detail::appendJsonArray(json, recordedNodes(tree), [&](const detail::RecordedNode& node) {
    json += printing::concat("\n{\"parent\":", node.parent);
    json.append(R"(,"kind":")").append(kinds.at(static_cast<std::size_t>(node.kind)));
    json += printing::concat(R"(","choice":)", detail::toJson(node.choice));
    json += node.drawing.empty() ? printing::concat(R"(,"reason":)", detail::toJson(node.reason))
                                 : R"(,"drawing":)" + node.drawing;
    json += node.consequences;
    if (node.steps != 1) json += printing::concat(R"(,"steps":)", node.steps);
    if (node.choices) json += printing::concat(R"(,"choices":)", *node.choices);
    // As text, since JavaScript's numbers have only 53 bits.
    if (node.counted) json += printing::concat(R"(,"counted":")", *node.counted, '"');
    if (node.failed) json += R"(,"failed":true)";
    json += node.finished ? "}" : R"(,"open":true})";
  });
  out << detail::pageBeforeRecording << json << '}' << detail::pageAfterRecording;
}

}  // namespace backtrack
