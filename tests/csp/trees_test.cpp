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
