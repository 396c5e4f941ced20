// A strategy names a tree for good, since checkpoints hold paths in it. Never change these figures.

#include <gmock/gmock.h>

#include <fstream>

#include "csp/classics.hpp"
#include "csp/random_models.hpp"
#include "csp/stored_model.hpp"

namespace trees_test {

using namespace support;
using namespace backtrack;
using Counts = std::vector<std::uint64_t>;

TEST(CspTrees, TheDefaultStrategyKeepsItsNodeCounts) {
  const auto counts = [](const csp::Model& model) {
    const auto result = count(model.problem(), Limits{});
    return Counts{result.value, result.stats.nodes};
  };
  EXPECT_EQ(counts(queensModel(8)), (Counts{92, 767}));
  EXPECT_EQ(counts(magicModel(3)), (Counts{8, 91}));
  EXPECT_EQ(counts(golombModel(4)), (Counts{354, 759}));
}

TEST(CspTrees, StoredModelsOfEveryConstraintStrengthAndOrderKeepTheirTrees) {
  std::ifstream file(SOURCE_DIR "/tests/csp/stored_models.txt");
  int models = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    const StoredModel stored(line);
    EXPECT_EQ(pinOf(stored.model.problem()), stored.pins.at(0)) << line;
    EXPECT_EQ(pinOf(stored.model.problem(stored.strategy)), stored.pins.at(1)) << line;
    ++models;
  }
  EXPECT_EQ(models, 400);
}

TEST(CspTrees, TheDigestChangesWithEveryEditThatMayChangeTheTree) {
  const auto digest = [](int edit) {
    const auto is = [&](int which) { return edit == which ? 1 : 0; };
    csp::Model model;
    const auto x = model.vars(9, 0, 8 + is(1), edit == -1 ? "renamed" : "");
    model.require(x[0] + (2 + is(2)) * x[1 + is(3)] <= x[2] * x[3] + 4 + is(4));
    model.require(edit == 5 ? x[4] < x[5] : x[4] <= x[5]);
    model.require(csp::allDifferent(x, edit == 6 ? csp::Strength::domain : csp::Strength::value));
    model.require(!csp::table({x[6], x[7]}, {{1, 2}, {3, 4 + is(7)}}));
    model.require(!csp::regular({x[8]}, {2, 0, {{0, 3 + is(8), 1}}, {1}}));
    model.require(
        csp::satisfies(x, [edit](auto v) { return edit != 9 || v[0] != 7 || v[8] != 2; }));
    if (edit == 10) model.require(x[0] != 1 || x[8] != 2);
    csp::Problem problem = model.problem({{{{x[3 + is(11)]}}},
                                          static_cast<csp::VariableOrder>(is(12)),
                                          csp::ValueOrder::random,
                                          static_cast<csp::Strength>(is(13)),
                                          edit == 14 ? 1U : 0U});
    if (edit == -2) problem.apply(*problem.choices().begin());
    return problem.treeDigest();
  };
  std::set<std::uint64_t> digests;
  for (int edit = 0; edit <= 14; ++edit) digests.insert(digest(edit));
  EXPECT_EQ(digests.size(), 15U);
  EXPECT_EQ(digest(-1), digest(0)) << "names are no part of the tree";
  EXPECT_EQ(digest(-2), digest(0)) << "it is the same at every node";
  EXPECT_EQ(digest(0), 2978129329916543035U) << "stored checkpoints hold it";
}

TEST(CspTrees, ShardsKeepTheirCutsAndAddUp) {
  Counts parts;
  for (std::uint64_t part = 1; part <= 4; ++part)
    parts.push_back(count(queensModel(9).problem(), Shard{part, 4}).value);
  EXPECT_EQ(std::reduce(parts.begin(), parts.end()), 352U);
  EXPECT_EQ(parts, (Counts{94, 82, 87, 89}));
}

TEST(CspTrees, ACountResumesFromItsCheckpoints) {
  Snapshot saved;
  int runs = 0;
  Result<std::uint64_t> result;
  for (; result.status != Status::exhausted; ++runs) {
    result = count(queensModel(9).problem(), Snapshot(saved), Threads{2}, Limits{.nodes = 400},
                   OnSave{[&](const Snapshot& now) { saved = now; }});
  }
  EXPECT_EQ(result.value, 352U);
  EXPECT_GT(runs, 2);
}

TEST(CspTrees, ThreadsAndAdaptorsGiveTheSameSolutions) {
  const csp::Problem problem = queensModel(8).problem({.strength = csp::Strength::domain});
  const auto expected = sorted(solutions(problem));
  EXPECT_EQ(expected.size(), 92U);
  EXPECT_EQ(sorted(solutions(problem, Threads{3})), expected);
  EXPECT_EQ(sorted(solutions(checked(problem))), expected);
  EXPECT_EQ(sorted(solutions(shuffled(problem, 5))), expected);
}

}  // namespace trees_test
