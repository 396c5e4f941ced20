#pragma once

#include <array>
#include <backtrack/detail/escape.hpp>
#include <backtrack/observers/tree_recorder.hpp>
#include <ostream>
#include <string>
#include <string_view>

namespace backtrack {
namespace detail {

/// Graphviz reads the backslashes of a label once, and those of a tooltip twice.
enum class DotText { label, tooltip };

/// Graphviz refuses a string of over 16 kB, and a very wide node. So long text is written in
/// pieces, and a label's long lines are broken.
inline std::string dotString(std::string_view text, DotText kind = DotText::label) {
  constexpr std::size_t longestPiece = 500;
  std::string out = "\"";
  for (std::size_t inPiece = 0, inLine = 0; !text.empty(); ++inPiece, ++inLine) {
    if (inPiece == longestPiece) out += "\" + \"";
    if (inLine == longestPiece && kind == DotText::label) out += "\\n";
    inPiece %= longestPiece;
    inLine = text.front() == '\n' ? 0 : inLine % longestPiece;

    const auto character = text.substr(0, std::max<std::size_t>(characterLength(text), 1));
    appendEscaped(out, character, [&](char symbol) {
      switch (symbol) {
        case '"': out += "\\\""; break;
        case '\\': out.append(kind == DotText::label ? 2 : 4, '\\'); break;
        case '&': out += "&amp;"; break;
        case '\n': out += "\\n"; break;
        default: out += symbol < ' ' ? replacementCharacter : character;
      }
    });
    text.remove_prefix(character.size());
  }
  return out + '"';
}

}  // namespace detail

/// Writes the recorded tree for Graphviz. Each kind of node has a shape as well as a colour.
inline void writeDot(std::ostream& out, const TreeRecorder& tree, std::string_view title) {
  if (!recordedScenes(tree).empty()) throw std::invalid_argument("scenes have no tree to draw");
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
    caption += printing::concat("\ncut after ", nodes.size(), " nodes and rejected choices");
  }

  out << "digraph search {\n  graph [ordering=out, labelloc=t, fontname=Helvetica, label="
      << detail::dotString(caption) << "];\n  node [fontname=Helvetica];\n";
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const auto& node = nodes[index];
    const auto name = printing::concat("n", index);
    out << "  " << name << " [" << styles.at(static_cast<std::size_t>(node.kind))
        << ", label=" << detail::dotString(index == 0 ? "start" : node.choice.text);
    if (!node.reason.text.empty()) {
      out << ", tooltip=" << detail::dotString(node.reason.text, detail::DotText::tooltip);
    }
    out << "];\n";
    if (index == 0) continue;
    const bool rejected = node.kind == detail::RecordedNode::Kind::rejected;
    out << "  n" << std::to_string(node.parent) << " -> " << name
        << (rejected ? " [style=dashed, color=\"#909090\"];\n" : ";\n");
  }
  out << "}\n";
}

}  // namespace backtrack
