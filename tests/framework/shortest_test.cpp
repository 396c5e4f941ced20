#include <gmock/gmock.h>

#include <limits>

#include "support/graphs.hpp"
#include "support/trees.hpp"

namespace shortest_test {

using namespace backtrack;
using namespace support;
using testing::HasSubstr;

constexpr int far = 1'000'000;

/// The least cost from each vertex to a goal, by at most `edges` edges.
std::vector<int> bellmanFord(const Graph& graph, bool weighted, std::size_t edges = 100) {
  std::vector<int> least;
  for (const Vertex& vertex : graph) least.push_back(vertex.goal ? 0 : far);
  while (edges-- > 0) {
    const std::vector<int> before = least;
    for (std::size_t from = 0; from < graph.size(); ++from) {
      for (const auto& [to, cost, safe, fails] : graph[from].edges) {
        if (safe && !fails) least[from] = std::min(least[from], before[to] + (weighted ? cost : 1));
      }
    }
    if (least == before) break;
  }
  return least;
}

/// Follows the route through the graph by itself.
template <class Route>
void expectBest(const Result<Route>& route, const Graph& graph, bool weighted, int least) {
  ASSERT_EQ(route.value.has_value(), least < far);
  EXPECT_EQ(route.status, route.value ? Status::solutionLimit : Status::exhausted);
  if (!route.value) return;
  std::vector<int> walk{0};
  int cost = 0;
  for (const Edge& edge : route.value->choices) {
    ASSERT_THAT(graph[walk.back()].edges, testing::Contains(edge));
    ASSERT_TRUE(edge.safe && !edge.fails);
    walk.push_back(edge.to);
    cost += weighted ? edge.cost : 1;
  }
  EXPECT_TRUE(graph[walk.back()].goal);
  EXPECT_EQ(route.value->state, walk);
  EXPECT_EQ(cost, least);
  EXPECT_EQ(static_cast<int>(route.value->cost), least);
}

/// A lower bound that jumps about from one vertex to the next.
auto inconsistent(const std::vector<int>& least) {
  return Heuristic{[least](const std::vector<int>& walk) {
    return Random(walk.back()).below(2) == 0 ? least[walk.back()] : 0;
  }};
}

void expectEveryMethodToBeBest(const Graph& graph, std::size_t edges) {
  const Walks<> model{graph};
  const StepCost cost{&Edge::cost};
  const auto fewest = bellmanFord(graph, false, edges);
  const auto cheapest = bellmanFord(graph, true, edges);
  expectBest(shortest(model, vertexOf), graph, false, fewest[0]);
  expectBest(shortest(model, vertexOf, inconsistent(fewest)), graph, false, fewest[0]);
  expectBest(shortest(model, vertexOf, cost), graph, true, cheapest[0]);
  expectBest(shortest(model, vertexOf, cost, inconsistent(cheapest)), graph, true, cheapest[0]);
}

TEST(Shortest, AgreesWithBellmanFordOnRandomGraphs) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    expectEveryMethodToBeBest(randomGraph(seed, 40, false, 30), 40);
  }
}

/// Long corridors that meet at a few vertices, so that the model is copied and the copies are
/// freed.
TEST(Shortest, AgreesWithBellmanFordOnMazes) {
  for (std::uint64_t seed = 0; seed < 15; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Graph maze = randomGraph(seed, 12, false, 1000);
    maze[11].goal = seed % 3 != 0;
    for (int from = 0; from < 12; ++from) {
      for (std::size_t edge = 0; edge < maze[from].edges.size(); ++edge) {
        for (auto length = random.below(60); length > 0; --length) {
          maze.push_back({{maze[from].edges[edge]}});
          maze[from].edges[edge] = {static_cast<int>(maze.size()) - 1,
                                    static_cast<int>(length % 3)};
        }
      }
    }
    expectEveryMethodToBeBest(maze, maze.size());
  }
}

TEST(Shortest, KeepsToAdaptors) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    const Graph graph = randomGraph(seed, 15, false, 12);
    const std::size_t limit = seed % 5;
    const auto model = depthLimited(shuffled(Walks<true>{graph}, seed), limit);
    expectBest(shortest(model, vertexOf), graph, false, bellmanFord(graph, false, limit)[0]);
    expectBest(shortest(model, vertexOf, StepCost{&Edge::cost}), graph, true,
               bellmanFord(graph, true, limit)[0]);
  }
}

TEST(Shortest, ARootThatIsASolutionNeedsNoChoices) {
  const Graph graph{{{{0}}, true}};
  expectEveryMethodToBeBest(graph, 1);
}

TEST(Shortest, GoesDeepWithoutACopyOfTheModel) {
  const auto route = shortest(MoveOnlyStairs{{100'000, 1}}, &Stairs::at);
  EXPECT_EQ(route.value->choices, std::vector(100'000, 1));
}

/// Eight rays from one point. It counts the work that it is put to.
struct Star {
  int* steps;
  int ray = 0;
  int distance = 0;

  std::pair<int, int> state() const { return {distance > 0 ? ray : 0, distance}; }
  auto choices() const { return std::views::iota(0, 8); }
  bool isSafe(int along) const { return distance == 0 || along == ray; }
  bool isSolution() const { return distance == 5000; }
  void apply(int along) {
    ray = along;
    ++distance;
    ++*steps;
  }
  void undo(int /*along*/) { --distance; }
};

TEST(Shortest, DoesNotWalkBackAndForthBetweenDeepRoutes) {
  int steps = 0;
  EXPECT_EQ(shortest(Star{&steps}, &Star::state).value->cost, 5000U);
  EXPECT_LT(steps, 20'000'000);  // one model alone would take 100,000,000
}

TEST(Shortest, AHeuristicSavesWork) {
  const Stairs stairs{1000, 10};
  const auto guided =
      shortest(stairs, &Stairs::at, Heuristic{[](int at) { return (1009 - at) / 10; }});
  EXPECT_EQ(guided.value->cost, 100U);
  EXPECT_LT(5 * guided.stats.nodes, shortest(stairs, &Stairs::at).stats.nodes);
}

TEST(Shortest, ACostMayBeFractionalOrZeroButNotNegativeOrNan) {
  const auto routeAt = [](double price, double estimate = 0) {
    const StepCost cost{
        [=](const Stairs& model, int steps) { return model.at + steps == 3 ? price : 0.75; }};
    return shortest(Stairs{5}, &Stairs::at, cost, Heuristic{[=](int) { return estimate; }});
  };
  EXPECT_EQ(routeAt(0.25).value->cost, 1.75);
  EXPECT_EQ(routeAt(0).value->cost, 1.5);
  EXPECT_EQ(routeAt(std::numeric_limits<double>::infinity()).value->cost, 2.25);
  const double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_THAT(errorOf([&] { routeAt(-1); }), HasSubstr("cost is negative: -1"));
  EXPECT_THAT(errorOf([&] { routeAt(nan); }), HasSubstr("cost is NaN"));
  EXPECT_THAT(errorOf([&] { routeAt(1, nan); }), HasSubstr("heuristic is NaN"));
}

TEST(Shortest, WholeCostsAreExactOrAnError) {
  const auto routeAt = [](std::int64_t price) {
    return shortest(Stairs{3, 1}, &Stairs::at, StepCost{[=](int) { return price; }});
  };
  EXPECT_EQ(routeAt(3'000'000'000'000'000'001).value->cost, 9'000'000'000'000'000'003);
  EXPECT_THROW(routeAt(4'000'000'000'000'000'000), std::overflow_error);
  EXPECT_THROW(routeAt(-1), std::domain_error);
}

TEST(Shortest, StopsAtALimitWithoutAValue) {
  StopSource stopped;
  stopped.request_stop();
  const auto expectToStop = [](Status status, const auto& option) {
    const Stairs stairs{1'000'000};
    const Heuristic none{[](int) { return 0; }};
    for (const auto& route :
         {shortest(stairs, &Stairs::at, option), shortest(stairs, &Stairs::at, option, none)}) {
      EXPECT_EQ(route.status, status);
      EXPECT_FALSE(route.value);
      EXPECT_LE(route.stats.nodes, 1000U);
    }
  };
  expectToStop(Status::nodeLimit, Limits{.nodes = 1000});
  expectToStop(Status::timeLimit, Limits{.time = Seconds(0)});
  expectToStop(Status::interrupted, stopped.get_token());
  expectToStop(Status::memoryLimit, MemoryCap{5000});
}

}  // namespace shortest_test
