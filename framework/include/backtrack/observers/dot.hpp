#pragma once

#include <array>
#include <backtrack/detail/escape.hpp>
#include <backtrack/observers/tree_recorder.hpp>
#include <ostream>
#include <string>
#include <string_view>

namespace backtrack {

/// Writes the recorded tree for Graphviz. Each kind of node has a shape as well as a colour.
inline void writeDot(std::ostream& out, const TreeRecorder& tree, std::string_view title) {
  constexpr std::array styles{
      R"(class=inner, shape=box, style=rounded)",
      R"(class=solution, shape=box, peripheries=2, style="filled,bold", fillcolor="#b7e4c7")",
      R"(class="dead-end", shape=octagon, style=filled, fillcolor="#ffd6a5")",
      R"(class=rejected, shape=plaintext, fontcolor="#707070")",
      R"(class=counted, shape=box3d)",
  };
  const auto& nodes = recordedNodes(tree);
  std::string caption(title);
  caption += "\ndouble box: solution; octagon: dead end; dashed line: rejected choice";
  if (tree.isCut()) {
    caption += detail::concat("\ncut after ", nodes.size(), " nodes and rejected choices");
  }

  out << "digraph search {\n  graph [ordering=out, labelloc=t, fontname=Helvetica, label="
      << detail::dotString(caption) << "];\n  node [fontname=Helvetica];\n";
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const auto& node = nodes[index];
    const auto name = detail::concat("n", index);
    out << "  " << name << " [" << styles.at(static_cast<std::size_t>(node.kind))
        << ", label=" << detail::dotString(index == 0 ? "start" : node.choice.text);
    if (!node.reason.text.empty()) out << ", tooltip=" << detail::dotString(node.reason.text);
    out << "];\n";
    if (index == 0) continue;
    const bool rejected = node.kind == detail::RecordedNode::Kind::rejected;
    out << "  n" << std::to_string(node.parent) << " -> " << name
        << (rejected ? " [style=dashed, color=\"#909090\"];\n" : ";\n");
  }
  out << "}\n";
}

}  // namespace backtrack
