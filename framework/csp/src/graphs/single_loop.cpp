#include <set>

#include "constraints/throttled.hpp"
#include "graphs/faces.hpp"
#include "graphs/graph_constraint.hpp"
#include "graphs/loop_block.hpp"
#include "graphs/loop_paths.hpp"

namespace backtrack::csp::core {
namespace {

/// None of these edges is on, or two are.
void postDegree(Builder& builder, const Facts& edges, const Atom& when) {
  constexpr std::size_t mostAsClauses = 6;
  if (edges.size() > mostAsClauses) {
    Linear degree;
    for (const Atom& edge : edges) degree.add(Linear(edge), 1);
    const View total = builder.viewOf(std::move(degree));
    builder.addClause({!when, total.differs(1)});
    return builder.addClause({!when, total.atMost(2)});
  }
  for (std::size_t i = 0; i < edges.size(); ++i) {
    Facts goesOn = edges;
    goesOn[i] = !edges[i];
    goesOn.push_back(!when);
    builder.addClause(std::move(goesOn));
    for (std::size_t j = 0; j < i; ++j) {
      for (std::size_t k = 0; k < j; ++k)
        builder.addClause({!when, !edges[i], !edges[j], !edges[k]});
    }
  }
}

void postInsides(Builder& builder, const Adjacency& graph, const Facts& edgesOn, const Atom& when) {
  const auto faces = Faces::of(graph);
  Facts isInside{never};
  for (Index edge = 0; faces && edge < graph.edges(); ++edge) {
    const auto [newer, older] = (*faces)[edge];
    while (isInside.size() <= newer) isInside.push_back(builder.addBoolean());
    for (const Atom& one : {isInside[newer], !isInside[newer]}) {
      const Atom alike = one == isInside[newer] ? isInside[older] : !isInside[older];
      builder.addClause({!when, !one, !alike, !edgesOn[edge]});
      builder.addClause({!when, !one, alike, edgesOn[edge]});
    }
  }
}

class SingleLoop final : public GraphConstraint {
 public:
  SingleLoop(Graph graph, std::size_t edges)
      : GraphConstraint(std::move(graph), std::nullopt, edges) {}

  std::string_view name() const override { return "singleLoop"; }
  std::size_t conditions() const override { return graph().edges.size(); }

  bool holds(std::span<const Value> on) const override {
    const std::vector<int> components =
        componentsOver([&](std::size_t edge) { return on[edge] != 0; });
    std::vector<Value> degrees(nodes());
    std::set<int> loops;
    for (std::size_t edge = 0; edge < on.size(); ++edge) {
      const auto [one, other] = graph().edges[edge];
      degrees[one] += on[edge];
      degrees[other] += on[edge];
      if (on[edge] != 0) loops.insert(components[one]);
    }
    return loops.size() == 1 &&
           std::ranges::all_of(degrees, [](Value degree) { return degree == 0 || degree == 2; });
  }

  void postWhen(Builder& builder, const Operands& operands, const Atom& when) const override {
    Adjacency lines(nodes());
    Facts edgesOn;
    for (std::size_t edge = 0; edge < graph().edges.size(); ++edge) {
      const auto [one, other] = graph().edges[edge];
      // An edge from a node to itself becomes a way to a new node and back.
      const Index end = one == other ? lines.addNode() : other;
      for (int copies = one == other ? 2 : 1; copies > 0; --copies) {
        lines.addEdge(one, end);
        edgesOn.push_back(operands.conditions[edge]);
      }
    }
    lines.seal();

    for (Index node = 0; node < lines.nodes(); ++node) {
      Facts meeting;
      for (const Adjacency::Arc arc : lines.arcs(node)) meeting.push_back(edgesOn[arc.edge()]);
      postDegree(builder, meeting, when);
    }
    Facts anyIsOn = edgesOn;
    anyIsOn.push_back(!when);
    builder.addClause(std::move(anyIsOn));

    std::vector<View> views;
    for (const Atom& edge : edgesOn) views.push_back(builder.viewOf(Linear(edge)));
    builder.addWhen<LoopPaths>(when, lines, std::move(views));
    if (!builder.isForLearning())
      return builder.addWhen<LoopBlock>(when, std::move(lines), edgesOn);
    postInsides(builder, lines, edgesOn, when);
    builder.addWhen<Throttled<LoopBlock>>(when, LoopBlock(std::move(lines), edgesOn));
  }
};

}  // namespace
}  // namespace backtrack::csp::core

namespace backtrack::csp {

Condition singleLoop(Graph graph, const List<Condition>& edgesOn) {
  return core::conditionOf(
      std::make_shared<core::SingleLoop>(std::move(graph), edgesOn.items().size()),
      edgesOn.items());
}

}  // namespace backtrack::csp
