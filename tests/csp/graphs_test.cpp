#include <gmock/gmock.h>

#include "csp/random_models.hpp"

namespace graphs_test {

using namespace support;
using backtrack::Random;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Every way to give values from 0 to `most` to so many variables that passes a test.
std::vector<Values> allPassing(std::size_t count, int most,
                               const std::function<bool(Longs)>& test) {
  std::vector<Values> passing;
  for (std::vector<std::int64_t> values(count);;) {
    if (test(values)) passing.emplace_back(values.begin(), values.end());
    std::size_t place = count;
    while (place > 0 && values[place - 1] == most) values[--place] = 0;
    if (place == 0) return passing;
    ++values[place - 1];
  }
}

void expectSolutions(const csp::Model& model, const std::vector<Values>& expected) {
  EXPECT_EQ(sorted(backtrack::solutions(model.problem())), expected);
  EXPECT_EQ(sorted(csp::enumerate(model, model.variables(), csp::Seed{expected.size()})), expected);
  EXPECT_EQ(csp::tabulate(model).count(), expected.size());
}

/// Outright, negated, and as the truth of one more Boolean.
void expectMeaning(const csp::Model& bare, const csp::Condition& condition, int most,
                   const std::function<bool(Longs)>& holds) {
  const std::size_t count = bare.variables().size();
  for (const bool truth : {true, false}) {
    csp::Model model = bare;
    model.require(truth ? condition : !condition);
    expectSolutions(model, allPassing(count, most, [&](Longs n) { return holds(n) == truth; }));
  }
  csp::Model model = bare;
  const csp::Bool asked = model.boolean();
  model.require(csp::implies(asked, condition));
  EXPECT_EQ(sorted(csp::enumerate(model, bare.variables(), csp::Assume{{asked}})).size(),
            allPassing(count, most, holds).size());
}

void forEachGraph(int mostNodes, int mostEdges,
                  const std::function<void(const csp::Graph&)>& check) {
  for (std::uint64_t seed = 0; seed < modelsToTry(20) && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    check(randomGraph(random, mostNodes - static_cast<int>(random.below(3)),
                      mostEdges - static_cast<int>(random.below(4))));
  }
}

TEST(Graphs, AGridListsEachNodesEdgeToTheRightAndThenDown) {
  using Edge = std::pair<int, int>;
  EXPECT_THAT(csp::gridGraph(2, 3).edges,
              ElementsAre(Edge(0, 1), Edge(0, 3), Edge(1, 2), Edge(1, 4), Edge(2, 5), Edge(3, 4),
                          Edge(4, 5)));
  EXPECT_EQ(csp::gridGraph(0, 5).nodes, 0);
  EXPECT_THROW(csp::gridGraph(-1, 5), std::invalid_argument);
}

TEST(Graphs, ConnectedNodesAgreeWithBruteForce) {
  forEachGraph(8, 11, [](const csp::Graph& graph) {
    csp::Model model;
    const auto on = model.booleans(graph.nodes);
    expectMeaning(model, csp::connected(graph, on), 1,
                  [&](Longs n) { return isConnected(graph, n); });
  });
}

TEST(Graphs, ConnectedEdgesAgreeWithBruteForce) {
  forEachGraph(4, 5, [](const csp::Graph& graph) {
    csp::Model model;
    const auto nodes = model.booleans(graph.nodes);
    const auto edges = model.booleans(std::ssize(graph.edges));
    expectMeaning(model, csp::connected(graph, nodes, edges), 1,
                  [&](Longs n) { return isConnected(graph, n, n.last(edges.size())); });
  });
}

TEST(Graphs, SingleLoopAgreesWithBruteForce) {
  forEachGraph(5, 9, [](const csp::Graph& graph) {
    csp::Model model;
    const auto on = model.booleans(std::ssize(graph.edges));
    expectMeaning(model, csp::singleLoop(graph, on), 1, std::bind_front(isSingleLoop, graph));
  });
}

TEST(Graphs, SubcircuitAgreesWithBruteForce) {
  for (int nodes = 0; nodes <= 5; ++nodes) {
    csp::Model model;
    const auto next = model.vars(nodes, 0, std::max(nodes - 1, 2));
    expectMeaning(model, csp::subcircuit(next), std::max(nodes - 1, 2), isSubcircuit);
  }
}

TEST(Graphs, RegionSizesAgreeWithBruteForce) {
  forEachGraph(7, 9, [](const csp::Graph& graph) {
    csp::Model model;
    const auto joined = model.booleans(std::ssize(graph.edges));
    const auto sizes = model.vars(graph.nodes, 1, 4);
    model.require(csp::regionSizes(graph, joined, sizes) && sizes[0] >= 3);
    std::vector<Values> expected;
    for (Values values : allPassing(joined.size(), 1, [](Longs /*n*/) { return true; })) {
      const std::vector<std::int64_t> on(values.begin(), values.end());
      for (int node = 0; node < graph.nodes; ++node)
        values.push_back(static_cast<int>(reachedFrom(node, graph, on).size()));
      if (std::ranges::max(values) <= 4 && values[joined.size()] >= 3) expected.push_back(values);
    }
    expectSolutions(model, expected);
  });
}

TEST(Graphs, ARegionOfBoundedSizeKeepsAllItsShapes) {
  // The fixed polyominoes of up to 6 cells (OEIS A001168), with any one of their cells in the
  // middle.
  const std::array shapes{0, 1, 2, 6, 19, 63, 216};
  for (int size = 1; size <= 6; ++size) {
    csp::Model model;
    const csp::Rectangle cells(model, 11, 11);
    model.require(csp::connected(cells.graph(), cells) && cells[{5, 5}] && csp::sum(cells) == size);
    EXPECT_EQ(std::ranges::distance(csp::enumerate(model, cells)), size * shapes[size]);
    EXPECT_EQ(csp::solve(model, csp::Assume{{cells[{2, 2}]}}, backtrack::Limits{.nodes = 0}).status,
              backtrack::Status::exhausted);
  }
}

TEST(Graphs, TheSolverListsThePublishedLoopsOfAGrid) {
  csp::Model model;
  const csp::Edges sides(model, 4, 4, csp::Points::corners);
  model.require(csp::singleLoop(sides.graph(), sides));
  EXPECT_EQ(std::ranges::distance(csp::enumerate(model, sides)), 9349);  // OEIS A140517
}

TEST(Graphs, CutNodesAndBridgesArePrunedBeforeAnyChoice) {
  const csp::Graph bowTie{6, {{0, 1}, {1, 2}, {2, 0}, {2, 3}, {3, 4}, {4, 5}, {5, 3}}};
  csp::Model model;
  const auto nodes = model.booleans(6);
  const auto edges = model.booleans(7);
  const auto loop = model.booleans(7);
  model.require(csp::connected(bowTie, nodes, edges) && nodes[0] && nodes[5]);
  model.require(csp::singleLoop(bowTie, loop) && loop[0]);
  const csp::Problem root = model.problem();
  for (const csp::Var& on : {nodes[2], nodes[3], edges[3]})
    EXPECT_THAT(root.domain(on), ElementsAre(1));
  EXPECT_THAT(root.domain(nodes[1]), ElementsAre(0, 1));
  EXPECT_THAT(root.domain(loop[5]), ElementsAre(0));
}

TEST(Graphs, ABadGraphOrListIsRefusedAtRequire) {
  csp::Model model;
  const auto on = model.booleans(2);
  const auto refusal = [&](const csp::Condition& condition, const char* cause) {
    EXPECT_THAT([&] { model.require(condition); },
                ThrowsMessage<std::invalid_argument>(HasSubstr(cause)));
  };
  refusal(csp::connected({2, {{0, 2}}}, on), "edge 0 ends at node 2");
  refusal(!csp::connected({3, {}}, on), "each of the 3 nodes, but has 2");
  refusal(csp::connected({2, {{0, 1}}}, on, {}), "each of the 1 edges, but has 0");
  refusal(csp::singleLoop({2, {{0, 1}, {-1, 0}}}, on), "ends at node -1");
  refusal(csp::regionSizes({2, {{0, 1}}}, on, {1}), "each of the 2 nodes, but has 1");
  EXPECT_TRUE(model.rules().empty());
}

TEST(Graphs, ALoopIsKnownToCrossALineAnEvenNumberOfTimes) {
  csp::Model model;
  const csp::Edges lines(model, 14, 14, csp::Points::centres);
  model.require(csp::singleLoop(lines.graph(), lines));
  for (int row = 0; row < 14; ++row) {
    const csp::Condition crosses = lines.leaving({row, 6}, csp::Place::right);
    model.require(row % 3 == 0 ? crosses : !crosses);
  }
  const csp::Answer none = csp::solve(model, backtrack::Limits{.nodes = 100});
  EXPECT_EQ(none.status, backtrack::Status::exhausted);
  EXPECT_FALSE(none.value);
}

}  // namespace graphs_test
