#pragma once

// Remarks and scenes in the JSON that the step-through page reads. What is empty is left out.

#include <backtrack/detail/drawing_json.hpp>
#include <backtrack/scene.hpp>
#include <string>

namespace backtrack::detail {

/// A member of an object, after a comma.
inline void appendMember(std::string& out, const char* name, const std::string& text) {
  if (!text.empty()) appendJsonString(out += concat(",\"", name, "\":"), text);
}

inline void appendPlaces(std::string& out, const std::vector<std::size_t>& cells,
                         const std::vector<Picture::Line>& lines) {
  printing::appendJson(out += R"("cells":)", cells);
  if (lines.empty()) return;
  appendJsonArray(out += R"(,"lines":)", lines, [&](const Picture::Line& line) {
    out += concat('[', line.from, ',', line.to, ']');
  });
}

/// `more` is further members, each after a comma.
inline std::string toJson(const Remark& remark, const std::string& more = "") {
  std::string out = R"({"text":)";
  appendJsonString(out, remark.text);
  appendPlaces(out += ',', remark.cells, remark.lines);
  appendMember(out, "detail", remark.detail);
  if (remark.flag)
    out += concat(R"(,"flag":[)", remark.flag->tracker, ',', remark.flag->number, ']');
  for (const auto& [name, place] : {std::pair("rule", &remark.rule), {"causes", &remark.causes}}) {
    if (place->cells.empty() && place->lines.empty()) continue;
    appendPlaces(out += concat(",\"", name, "\":{"), place->cells, place->lines);
    out += '}';
  }
  return out + more + '}';
}

inline void appendRemarks(std::string& out, const char* name, const std::vector<Remark>& remarks) {
  if (remarks.empty()) return;
  appendJsonArray(out += concat(",\"", name, "\":"), remarks,
                  [&](const Remark& remark) { out += toJson(remark); });
}

/// Pictures that follow each other, each written as a change of the last.
class Film {
 public:
  /// The member "change".
  std::string next(Picture picture) {
    cellsDrawn_ += picture.cells.size() + picture.lines.size();
    const std::string change = changeJson(std::move(last_), picture);
    last_ = std::move(picture);
    return R"(,"change":)" + change;
  }
  /// The whole picture, which the next one changes.
  std::string begin(Picture picture) { return toJson(last_ = std::move(picture)); }

  std::size_t cellsDrawn() const { return cellsDrawn_; }
  std::size_t cellsOfLast() const { return last_.cells.size() + last_.lines.size(); }

 private:
  Picture last_;
  std::size_t cellsDrawn_ = 0;
};

/// Members, each after a comma. The deductions get pictures if all of those fit into `mostCells`,
/// with those that the film has.
inline std::string toJsonMembers(const Consequences& all, Film& film, std::size_t mostCells) {
  std::string out;
  const bool mayFit = all.drawBefore && film.cellsDrawn() < mostCells;
  const std::string before = mayFit ? film.begin(all.drawBefore()) : "";
  if (mayFit && film.cellsDrawn() + all.forced.size() * film.cellsOfLast() <= mostCells) {
    out += R"(,"before":)" + before;
    appendJsonArray(out += R"(,"forced":)", all.forced, [&](const Remark& remark) {
      out += toJson(remark, remark.draw ? film.next(remark.draw()) : "");
    });
  } else {
    if (all.drawBefore) out += R"(,"lacksPictures":true)";
    appendRemarks(out, "forced", all.forced);
  }
  appendRemarks(out, "failure", all.failure);
  appendMember(out, "cost", all.cost);
  appendMember(out, "bound", all.bound);
  if (all.subproblem != 0) out += concat(R"(,"subproblem":)", all.subproblem);
  appendMember(out, "solutionsBelow", all.solutionsBelow);
  appendMember(out, "solution", all.solution);
  return out;
}

inline std::string toJson(const Scene& scene, Film& film) {
  std::string more = concat(R"(,"kind":")", toString(scene.kind), R"(","level":)", scene.level);
  if (scene.clause != 0) more += concat(R"(,"clause":)", scene.clause);
  if (scene.remark.draw) more += film.next(scene.remark.draw());
  appendRemarks(more, "parts", scene.parts);
  if (scene.graph.empty()) return toJson(scene.remark, more);
  appendJsonArray(more += R"(,"graph":)", scene.graph, [&](const Scene::Node& node) {
    std::string members = concat(R"(,"level":)", node.level, R"(,"from":)");
    printing::appendJson(members, node.causes);
    if (node.isDecision) members += R"(,"isDecision":true)";
    if (node.isPastCut) members += R"(,"isPastCut":true)";
    if (node.isUip) members += R"(,"isUip":true)";
    if (node.isInClause) members += R"(,"isInClause":true)";
    more += toJson(node.fact, members);
  });
  return toJson(scene.remark, more);
}

}  // namespace backtrack::detail
