#include <gmock/gmock.h>

#include <backtrack/problems/exact_cover/merged.hpp>
#include <backtrack/problems/exact_cover/text.hpp>
#include <map>
#include <set>
#include <sstream>

#include "benchmarks/instances.hpp"
#include "benchmarks/tilings.hpp"
#include "problems/exact_cover/src/item_order.hpp"
#include "problems/exact_cover/src/sweep.hpp"

namespace cover_merging_test {

using namespace backtrack;
using namespace cover::merging;
using backtrack::printing::concat;
using cover::Count;
using cover::Instance;
using Options = std::vector<std::size_t>;

Instance parse(const std::string& text) {
  std::istringstream in(text);
  return cover::read(in);
}

Result<Count> tryCount(Instance instance, const Limits& limits = {}, MemoryCap cap = {}) {
  ExactCover model(std::move(instance));
  return cover::tryCount(model, limits, cap);
}

Options sorted(Options options) {
  std::ranges::sort(options);
  return options;
}

std::multiset<Options> searched(const Instance& instance) {
  std::multiset<Options> covers;
  for (const auto& options : solutions(ExactCover(instance))) covers.insert(sorted(options));
  return covers;
}

std::multiset<Options> listed(const cover::Covers& all) {
  std::multiset<Options> covers;
  for (Count index = 0; index < all.count(); ++index) covers.insert(sorted(all.at(index)));
  return covers;
}

Instance randomInstance(Random& random) {
  Instance instance;
  const auto items = 1 + random.below(14);
  const auto colors = 1 + random.below(6);
  for (std::size_t item = 0; item < items; ++item) {
    random.below(2) == 0 ? instance.addPrimary(concat(item)) : instance.addSecondary(concat(item));
  }
  for (auto options = random.below(40); options > 0; --options) {
    std::vector<std::string> option;
    for (std::size_t item = 0; item < items; ++item) {
      if (random.below(5) != 0) continue;
      const auto color = instance.isPrimary(item) ? 0 : random.below(colors);
      option.push_back(color == 0 ? concat(item) : concat(item, ":", color));
    }
    if (!option.empty()) instance.addOption(option);
  }
  return instance;
}

/// Proper colourings of a tree, in which vertex v hangs from (v - 1) / 2.
Instance treeColorings(int vertices, int colors) {
  Instance instance;
  for (int vertex = 0; vertex < vertices; ++vertex) {
    instance.addPrimary(concat("v", vertex));
    instance.addSecondary(concat("x", vertex));
  }
  for (int color = 0; color < colors; ++color) {
    instance.addOption({"v0", concat("x0:", color)});
    for (int vertex = 1; vertex < vertices; ++vertex) {
      for (int above = 0; above < colors; ++above) {
        if (above == color) continue;
        instance.addOption({concat("v", vertex), concat("x", vertex, ":", color),
                            concat("x", (vertex - 1) / 2, ":", above)});
      }
    }
  }
  return instance;
}

TEST(CoverMerging, ASweepInAnyOrderGivesTheCoversOfTheSearch) {
  Random random(1);
  for (int round = 0; round < 400; ++round) {
    const Instance instance = randomInstance(random);
    const auto expected = searched(instance);
    const Reduced matrix(instance, {});
    LimitChecker checker({});
    Items order = narrowOrder(matrix, 1000, checker);
    if (round % 2 == 1) random.shuffle(order);
    ASSERT_EQ(listed(tabulate<Count>(Sweep(matrix, order), &Sweep::key)), expected)
        << cover::toText(instance);
    ASSERT_EQ(listed(cover::tabulate(instance)), expected) << cover::toText(instance);
  }
}

TEST(CoverMerging, ForcedOptionsAreInEveryCoverAndKeepTheirColours) {
  Instance instance = parse(bench::dominoTilings(4, 6));
  instance.addPrimary("forced");
  instance.addSecondary("x");
  instance.addOption({"forced", "x:red"});
  for (const char* cell : {"r0c0", "r0c1", "r3c5"}) instance.addOption({cell, "x:red"});
  instance.addOption({"r3c4", "x:blue"});
  instance.addOption({"r3c4", "x"});
  EXPECT_EQ(listed(cover::tabulate(instance)), searched(instance));
}

TEST(CoverMerging, GivesThePublishedCounts) {
  EXPECT_EQ(tryCount(parse(bench::dominoTilings(8, 8))).value, 12'988'816);
  EXPECT_EQ(tryCount(parse(bench::dominoTilings(10, 10))).value, 258'584'046'368);
  EXPECT_EQ(tryCount(parse(bench::dominoTilings(14, 14))).value, Count("112202208776036178000000"));
  EXPECT_EQ(tryCount(parse(bench::trominoTilings(9, 9))).value, 928'789'262'080);
  EXPECT_EQ(tryCount(parse(bench::dominoRing(1000))).value, 2);
}

TEST(CoverMerging, TheOrderOfTheInputDoesNotMatter) {
  const std::string text = bench::dominoTilings(8, 40);
  const auto plain = tryCount(parse(text));
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const auto shuffled = tryCount(parse(bench::shuffledInstance(text, seed)));
    EXPECT_EQ(shuffled.value, plain.value);
    EXPECT_LT(shuffled.stats.nodes, 20'000);
  }
}

TEST(CoverMerging, ColoursATree) {
  const auto result = tryCount(treeColorings(255, 3), {.nodes = 200'000});
  EXPECT_EQ(result.value, Count(3) << 254);
}

TEST(CoverMerging, ItemsThatSpanTheBoardDoNotWidenTheSweep) {
  // A row of dominoes with two named monominoes: 102 pieces, of which any two have the names.
  Instance instance = parse(bench::shuffledInstance(bench::dominoTilings(1, 202), 0));
  for (const char* piece : {"A", "B"}) {
    instance.addPrimary(piece);
    for (int cell = 0; cell < 202; ++cell) instance.addOption({piece, concat("r0c", cell)});
  }
  const auto result = tryCount(instance);
  EXPECT_EQ(result.value, 102 * 101);
  EXPECT_LT(result.stats.nodes, 3000);
}

TEST(CoverMerging, MergesPartsThatRandomPathsDoNotReach) {
  // At each link one of two choices fails, so hardly a random path gets past them all.
  Instance instance;
  for (int link = 0; link < 40; ++link) {
    const std::string a = concat("a", link);
    const std::string b = concat("b", link);
    const std::string c = concat("c", link);
    for (const auto& item : {a, b, c}) instance.addPrimary(item);
    instance.addOption({a, b, c});
    instance.addOption({a, b});
    instance.addOption({b, c});
  }
  for (int part = 0; part < 50; ++part) {
    instance.addPrimary(concat(part));
    for (int copy = 0; copy < 4; ++copy) instance.addOption({concat(part)});
  }
  EXPECT_EQ(tryCount(instance).value, Count(1) << 100);
}

TEST(CoverMerging, LeavesToTheSearchWhatDoesNotMerge) {
  const Instance instance = parse(bench::wordSquare(4, 26, 400));
  const auto expected = searched(instance);
  ExactCover model(instance);
  EXPECT_EQ(cover::tryCount(model).status, Status::unfinished);
  EXPECT_EQ(count(model), expected.size());
  EXPECT_EQ(listed(cover::tabulate(instance)), expected);
}

TEST(CoverMerging, SamplesAreUniform) {
  const Instance instance = parse(bench::dominoTilings(4, 5));
  const auto all = cover::tabulate(instance);
  Random random(1);
  std::map<Options, int> drawn;
  for (int draw = 0; draw < 95 * 50; ++draw) ++drawn[sorted(all.sample(random))];
  double chiSquare = 0;
  for (const Options& options : searched(instance)) {
    chiSquare += (drawn[options] - 50) * (drawn[options] - 50) / 50.0;
  }
  EXPECT_EQ(drawn.size(), 95);
  EXPECT_LT(chiSquare, 142);  // with 94 degrees of freedom, passed 999 times in 1,000
}

TEST(CoverMerging, KeepsToItsLimits) {
  const Instance board = parse(bench::dominoTilings(12, 12));
  StopSource stop;
  stop.request_stop();
  const std::vector<std::pair<Limits, Status>> cases{
      {{.solutions = 5000}, Status::solutionLimit},
      {{.nodes = 5}, Status::nodeLimit},
      {{.nodes = 500}, Status::nodeLimit},
      {{.time = Seconds(0)}, Status::timeLimit},
      {{.stop = stop.get_token()}, Status::interrupted}};
  for (const auto& [limits, status] : cases) {
    EXPECT_EQ(tryCount(board, limits).status, status);
    EXPECT_EQ(cover::tabulate(board, limits).status(), status);
  }
  EXPECT_EQ(tryCount(board, {.solutions = 5000}).value, 5000);
  EXPECT_EQ(tryCount(board, {.solutions = 1}).status, Status::unfinished);
  EXPECT_EQ(tryCount(board, {}, MemoryCap{50'000}).status, Status::memoryLimit);
  EXPECT_EQ(cover::tabulate(board, {}, MemoryCap{50'000}).status(), Status::memoryLimit);
}

}  // namespace cover_merging_test
