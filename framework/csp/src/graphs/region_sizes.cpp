#include "constraints/throttled.hpp"
#include "graphs/graph_constraint.hpp"
#include "graphs/regions.hpp"

namespace backtrack::csp::core {
namespace {

class RegionSizes final : public GraphConstraint {
 public:
  RegionSizes(Graph graph, std::size_t sizes, std::size_t edges)
      : GraphConstraint(std::move(graph), sizes, edges) {}

  std::string_view name() const override { return "regionSizes"; }
  std::size_t conditions() const override { return graph().edges.size(); }

  bool holds(std::span<const Value> operands) const override {
    const std::vector<int> regions =
        componentsOver([&](std::size_t edge) { return operands[edge] != 0; });
    std::vector<Value> counts(nodes());
    for (const int region : regions) ++counts[region];
    return std::ranges::equal(operands.last(nodes()), regions, {}, {},
                              [&](int region) { return counts[region]; });
  }

  void postWhen(Builder& builder, const Operands& operands, const Atom& when) const override {
    const std::vector<View>& sizes = operands.numbers;
    for (const View size : sizes) {
      builder.addClause({!when, size.atLeast(1)});
      builder.addClause({!when, size.atMost(graph().nodes)});
    }
    Adjacency borders(nodes());
    std::vector<View> joined;
    for (std::size_t edge = 0; edge < graph().edges.size(); ++edge) {
      const auto [one, other] = graph().edges[edge];
      const Atom isJoined = operands.conditions[edge];
      if (one == other || builder.holds(!isJoined)) continue;
      borders.addEdge(one, other);
      joined.push_back(builder.viewOf(Linear(isJoined)));
      const Atom binds = builder.holds(when) ? isJoined : builder.addBoolean();
      if (binds != isJoined) {
        builder.addClause({!when, !isJoined, binds});
        for (const Atom& part : {when, isJoined}) builder.addClause({!binds, part});
      }
      builder.addLinear(difference(sizes[one], sizes[other]), Relation::equal, binds);
    }
    borders.seal();

    Regions whole(borders, joined, sizes, Regions::Scope::wholeGraph);
    if (!builder.isForLearning()) return builder.addWhen<Regions>(when, std::move(whole));
    builder.addWhen<Regions>(when, borders, joined, sizes, Regions::Scope::changedParts);
    builder.addWhen<Throttled<Regions>>(when, std::move(whole));
  }
};

}  // namespace
}  // namespace backtrack::csp::core

namespace backtrack::csp {

Condition regionSizes(Graph graph, const List<Condition>& joined, const List<Expr>& sizes) {
  return core::conditionOf(std::make_shared<core::RegionSizes>(
                               std::move(graph), sizes.items().size(), joined.items().size()),
                           core::endToEnd(joined, sizes));
}

}  // namespace backtrack::csp
