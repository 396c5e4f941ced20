#include <gmock/gmock.h>

#include <boost/multiprecision/cpp_int.hpp>

#include "csp/classics.hpp"
#include "csp/random_models.hpp"

namespace counting_test {

using namespace support;
using backtrack::Limits;
using backtrack::Random;
using backtrack::Status;
using boost::multiprecision::cpp_int;
using csp::detail::Sweep;

/// Nodes with equal keys must have children with equal keys, so they have equal subtrees. It gives
/// how many nodes met an earlier one's key.
int checkKeys(Sweep& sweep, std::map<std::string, std::vector<std::string>>& childrenOf) {
  const std::string key = sweep.key();
  std::vector<std::string> children;
  int repeats = 0;
  for (const auto& choice : sweep.choices()) {
    const bool isOpen = sweep.apply(choice) && !sweep.isSolution();
    children.push_back(isOpen               ? "key " + sweep.key()
                       : sweep.isSolution() ? "solution"
                                            : "dead end");
    if (isOpen) repeats += checkKeys(sweep, childrenOf);
    sweep.undo(choice);
  }
  const auto [known, isNew] = childrenOf.emplace(key, children);
  EXPECT_EQ(known->second, children);
  return repeats + (isNew ? 0 : 1);
}

int checkKeys(const csp::Model& model) {
  backtrack::LimitChecker checker({});
  Sweep sweep(model, checker);
  std::map<std::string, std::vector<std::string>> childrenOf;
  return checkKeys(sweep, childrenOf);
}

class Counting : public testing::TestWithParam<Kind> {};

TEST_P(Counting, EqualKeysHaveEqualSubtreesAndEverySolutionHasOneIndex) {
  int repeats = 0;
  for (std::uint64_t seed = 0; seed < modelsToTry(100) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const RandomModel made(seed * 16 + static_cast<int>(GetParam()), GetParam(), 6, 2);
    repeats += checkKeys(made.model);
    const std::vector<Values> expected = made.bruteForce();
    const auto all = csp::tabulate(made.model);
    ASSERT_EQ(all.count(), expected.size());
    if (expected.size() > 200) continue;
    EXPECT_EQ(sorted(std::views::iota(std::uint64_t{0}, all.count()) |
                     std::views::transform([&](auto k) { return all.at(k); })),
              expected);
  }
  EXPECT_GT(repeats, 50);
}

INSTANTIATE_TEST_SUITE_P(Csp, Counting,
                         testing::Values(Kind::comparison, Kind::sum, Kind::allDifferent,
                                         Kind::table, Kind::satisfies, Kind::regular, Kind::inverse,
                                         Kind::circuit, Kind::own, Kind::graph, Kind::schedule,
                                         Kind::logic, Kind::any));

/// The variables of a grid, made in a random order.
std::vector<csp::Var> shuffledVars(csp::Model& model, std::size_t count, int most) {
  std::vector<csp::Var> variables = model.vars(static_cast<int>(count), 0, most);
  Random(count).shuffle(variables);
  return variables;
}

csp::Model loops(int cells, bool visitsAll = false) {
  csp::Model model;
  const csp::Edges sides(model, cells, cells, csp::Points::corners);
  model.require(csp::singleLoop(sides.graph(), sides));
  for (int corner = 0; visitsAll && corner < sides.graph().nodes; ++corner)
    model.require(csp::sum(sides.roundCorner({corner / (cells + 1), corner % (cells + 1)})) == 2);
  return model;
}

csp::Model connectedCells(int side) {
  csp::Model model;
  const csp::Rectangle cells(model, side, side);
  model.require(csp::connected(cells.graph(), cells) && csp::anyOf(cells));
  return model;
}

/// The closed tours of a rook that takes single steps, in both directions.
csp::Model tours(int side, bool mayStay) {
  const csp::Graph grid = csp::gridGraph(side, side);
  std::vector<std::vector<int>> steps(grid.nodes);
  for (const auto& [a, b] : grid.edges) {
    steps[a].push_back(b);
    steps[b].push_back(a);
  }
  csp::Model model;
  std::vector<csp::Var> next;
  for (int node = 0; node < grid.nodes; ++node) {
    if (mayStay) steps[node].push_back(node);
    next.push_back(model.var(steps[node]));
  }
  model.require(mayStay ? csp::subcircuit(next) : csp::circuit(next));
  return model;
}

TEST(CountingGraphs, EqualKeysHaveEqualSubtrees) {
  csp::Model regions;
  const csp::Edges joined(regions, 2, 4, csp::Points::centres);
  regions.require(csp::regionSizes(joined.graph(), joined, regions.vars(8, 2, 4)));
  csp::Model network;
  const csp::Edges wires(network, 2, 4, csp::Points::centres);
  network.require(csp::connected(wires.graph(), network.booleans(8), wires));
  for (const csp::Model& model :
       {loops(3), connectedCells(3), tours(6, false), tours(4, true), regions, network})
    EXPECT_GT(checkKeys(model), 10);
}

TEST(CountingGraphs, GivesThePublishedCounts) {
  EXPECT_EQ(csp::tabulate(loops(6)).count(), 487'150'371U);      // OEIS A140517
  EXPECT_EQ(csp::tabulate(loops(7, true)).count(), 4'638'576U);  // A003763
  EXPECT_EQ(csp::tabulate(tours(8, false)).count(), 2 * 4'638'576U);
  EXPECT_EQ(csp::tabulate(connectedCells(6)).count(), 1'732'082'741U);  // A059525
}

TEST(CountingOrder, IsFoundHoweverTheVariablesWereMade) {
  const csp::Graph grid = csp::gridGraph(10, 10);
  csp::Model model;
  const auto dominoes = shuffledVars(model, grid.edges.size(), 1);
  std::vector<csp::Expr> covers(grid.nodes);
  for (std::size_t edge = 0; edge < grid.edges.size(); ++edge) {
    for (const int cell : {grid.edges[edge].first, grid.edges[edge].second})
      covers[cell] += dominoes[edge];
  }
  for (const csp::Expr& cover : covers) model.require(cover == 1);
  EXPECT_EQ(csp::tabulate(model, Limits{.nodes = 100'000}).count(), 258'584'046'368U);
}

TEST(CountingOrder, IndependentPartsCostTheirSum) {
  csp::Model model;
  const auto coins = shuffledVars(model, 400, 1);
  for (std::size_t first = 0; first < coins.size(); first += 20)
    model.require(csp::sum(std::span(coins).subspan(first, 20)) == 10);
  EXPECT_EQ(csp::tabulate<cpp_int>(model, Limits{.nodes = 10'000}).count(),
            pow(cpp_int(184'756), 20));
  EXPECT_THROW(csp::tabulate(model).count(), std::overflow_error);
}

TEST(CountingOrder, AChainTakesNodesInProportion) {
  csp::Model model;
  const auto x = shuffledVars(model, 2000, 2);
  for (std::size_t i = 1; i < x.size(); ++i) model.require(x[i] != x[i - 1]);
  EXPECT_EQ(csp::tabulate<cpp_int>(model, Limits{.nodes = 20'000}).count(),
            3 * pow(cpp_int(2), 1999));
}

TEST(CountingLimits, AreKept) {
  EXPECT_EQ(csp::tabulate(loops(8), Limits{.nodes = 1000}).status(), Status::nodeLimit);
  EXPECT_EQ(csp::tabulate(loops(12), backtrack::MemoryCap{100'000}).status(), Status::memoryLimit);
  EXPECT_EQ(csp::tabulate(loops(20), Limits{.time = backtrack::Seconds(0.02)}).status(),
            Status::timeLimit);
  EXPECT_EQ(csp::tabulate(loops(5), Limits{.solutions = 7}).count(), 7U);
}

TEST(CountingLimits, MergingIsGivenUpForQueens) {
  EXPECT_FALSE(csp::tryTabulate(queensModel(10)));
  EXPECT_EQ(csp::tabulate(queensModel(10)).count(), 724U);
}

TEST(CountingSamples, AreUniform) {
  const auto all = csp::tabulate(loops(2));
  std::map<Values, int> drawn;
  Random random(1);
  for (int draw = 0; draw < 13 * 100; ++draw) ++drawn[valuesOf(all.sample(random))];
  EXPECT_EQ(drawn.size(), 13U);
  for (const auto& [loop, times] : drawn) EXPECT_NEAR(times, 100, 35);
}

/// An even number of the cells are 1. The parity so far is all that it needs to remember.
template <bool GivesResidue>
class Even : public core::Propagator {
 public:
  explicit Even(std::vector<core::View> cells) : cells_(std::move(cells)) {}

  core::Schedule install(core::Installer& /*installer*/) override { return {}; }
  core::Outcome propagate(core::Store& store) const override {
    const bool isFull = std::ranges::all_of(cells_, [&](core::View x) { return store.isFixed(x); });
    return isFull && parity(store) != 0 ? core::Outcome::failed : core::Outcome::fixpoint;
  }
  core::HasResidue addResidue(core::Store& store, core::Residue& residue) const override {
    if (GivesResidue) residue.add(parity(store));
    return GivesResidue ? core::HasResidue::yes : core::HasResidue::no;
  }

 private:
  core::Value parity(const core::Store& store) const {
    return std::ranges::count_if(cells_, [&](core::View x) { return store.min(x) == 1; }) % 2;
  }

  std::vector<core::View> cells_;
};

TEST(CountingResidues, AUsersPropagatorMayGiveOneAndIsRightWithout) {
  csp::Model with;
  with.require(csp::propagator<Even<true>>(with.booleans(60)));
  EXPECT_EQ(csp::tabulate(with, Limits{.nodes = 1000}).count(), 1ULL << 59);
  csp::Model without;
  without.require(csp::propagator<Even<false>>(without.booleans(10)));
  EXPECT_EQ(csp::tabulate(without).count(), 512U);
}

}  // namespace counting_test
