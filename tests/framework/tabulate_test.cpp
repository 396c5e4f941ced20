#include <gmock/gmock.h>

#include <boost/multiprecision/cpp_int.hpp>
#include <map>
#include <random>
#include <set>
#include <span>
#include <thread>
#include <unordered_set>

#include "support/graphs.hpp"
#include "support/trees.hpp"

namespace tabulate_test {

using namespace backtrack;
using namespace support;
using boost::multiprecision::cpp_int;
using testing::HasSubstr;

Graph dag(std::uint64_t seed) { return randomGraph(seed, 12, true, 6); }

template <class State>
void expectToIndex(const Tabulation<State>& table, const std::vector<State>& listed) {
  ASSERT_EQ(table.count(), listed.size());
  EXPECT_EQ(table.stats().solutions, listed.size());
  // Backwards, so that no call profits from the one before.
  for (std::size_t at = listed.size(); at-- > 0;) ASSERT_EQ(table.at(at), listed[at]);
  EXPECT_THROW(table.at(listed.size()), std::out_of_range);
}

template <Problem P>
void expectToAgreeWithRecursion(const P& model) {
  const auto table = tabulate(model, vertexOf);
  EXPECT_EQ(table.status(), Status::exhausted);
  expectToIndex(table, byRecursion(model).solutions);
}

TEST(Tabulate, CountsAndIndexesRandomDags) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    expectToAgreeWithRecursion(Walks<>{dag(seed)});
    expectToAgreeWithRecursion(Walks<true>{dag(seed)});
  }
}

TEST(Tabulate, FollowsAShuffledOrder) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    expectToAgreeWithRecursion(shuffled(Walks<true>{dag(seed)}, seed));
  }
}

TEST(Tabulate, TellsDepthsApartUnderALimitOnDepthEvenOnACycle) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Walks<true> model{randomGraph(seed, 7, false, 3)};
    expectToAgreeWithRecursion(depthLimited(model, seed % 6));
  }
}

TEST(Tabulate, WithoutAKeyMergesNothingAndStillIndexes) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const RandomTree<true> tree{seed, 8};
    const auto expected = byRecursion(tree);
    const auto table = tabulate(tree);
    EXPECT_EQ(table.stats(), expected.stats);
    expectToIndex(table, expected.solutions);
  }
  const Words words{3, 6};
  expectToIndex(tabulate(words), byRecursion(words).solutions);
}

TEST(Tabulate, ARootMayBeTheOnlySolutionOrHaveNone) {
  expectToIndex(tabulate(Stairs{0}, &Stairs::at), {0});
  expectToIndex(tabulate(Stairs{0}), {0});
  for (const auto& table : {tabulate(Stairs{-1}, &Stairs::at), tabulate(Stairs{-1})}) {
    expectToIndex(table, {});
    EXPECT_THROW(table.sample(Random(1)), std::out_of_range);
  }
}

TEST(Tabulate, SolvesEachSubproblemOnce) {
  const auto table = tabulate(Stairs{80}, &Stairs::at);
  EXPECT_EQ(table.count(), 37'889'062'373'143'906U);  // the 81st Fibonacci number
  EXPECT_EQ(table.stats().tests, 2U * 80);
}

TEST(Tabulate, GoesAMillionLevelsDeep) {
  EXPECT_EQ(tabulate(Stairs{1'000'000, 1}, &Stairs::at).at(0), 1'000'000);
}

TEST(Tabulate, NeedsNoCopyOfTheModel) {
  EXPECT_EQ(tabulate(MoveOnlyStairs{{10}}, &Stairs::at).at(88), 10);
  EXPECT_EQ(tabulate(MoveOnlyStairs{{10}}).at(88), 10);
}

TEST(Tabulate, ACountIsExactOrAnError) {
  EXPECT_EQ(tabulate(Stairs{92}, &Stairs::at).count(), 12'200'160'415'121'876'738U);
  const auto table = tabulate(Stairs{93}, &Stairs::at);
  EXPECT_THROW(table.count(), std::overflow_error);
  EXPECT_THROW(table.sample(Random(1)), std::overflow_error);
  EXPECT_EQ(table.at(unlimited - 1), 93);

  // One bit a level gives 2^64 words, which is one too many.
  const auto length = [](const Path& word) { return word.size(); };
  EXPECT_THROW(tabulate(Words{2, 64}, length).count(), std::overflow_error);
  EXPECT_EQ(tabulate(Words{2, 70}, length).at(5)[67], 1U);
  EXPECT_THROW(tabulate<std::uint8_t>(Stairs{13}).count(), std::overflow_error);
}

TEST(Tabulate, TheCallersNumberTypeIsExactAtAnySize) {
  const auto table = tabulate<cpp_int>(Words{10, 40}, [](const Path& word) { return word.size(); });
  EXPECT_EQ(table.count().str(), "1" + std::string(40, '0'));
  EXPECT_EQ(table.stats().solutions, unlimited);
  const std::string digits = "3141592653589793238462643383279502884197";
  std::string found;
  for (const auto digit : table.at(cpp_int(digits))) found += std::to_string(digit);
  EXPECT_EQ(found, digits);
  EXPECT_THROW(table.at(-1), std::out_of_range);

  std::set<std::uint64_t> firstDigits;
  Random random(1);
  for (int draw = 0; draw < 100; ++draw) firstDigits.insert(table.sample(random).front());
  EXPECT_EQ(firstDigits.size(), 10U);
}

template <class Generator>
double chiSquare(const Tabulation<std::vector<int>>& table, Generator random) {
  constexpr double each = 100;
  std::map<std::vector<int>, double> drawn;
  for (std::uint64_t at = 0; at < table.count(); ++at) drawn[table.at(at)] = 0;
  for (std::uint64_t draw = 0; draw < 100 * table.count(); ++draw) ++drawn.at(table.sample(random));
  double sum = 0;
  for (const auto& [solution, times] : drawn) sum += (times - each) * (times - each) / each;
  return sum;
}

TEST(Tabulate, SamplesAreUniformInALopsidedTree) {
  Graph stairs(8);
  for (int at = 0; at < 7; ++at) stairs[at].edges = {{at + 1}, {at + 2, 1, at < 6}};
  stairs[7].goal = true;
  for (const auto& table : {tabulate(Walks<>{stairs}, vertexOf), tabulate(Walks<>{stairs})}) {
    ASSERT_EQ(table.count(), 21U);
    // With 20 degrees of freedom, chance passes 45.3 once in a thousand times.
    EXPECT_LT(chiSquare(table, Random(1)), 45.3);
    EXPECT_LT(chiSquare(table, std::mt19937_64(1)), 45.3);
  }
}

TEST(Tabulate, ThreadsMayShareATable) {
  const auto table = tabulate(Words{2, 8}, [](const Path& word) { return word.size(); });
  const auto listed = byRecursion(Words{2, 8}).solutions;
  std::thread other([&, copy = table] { expectToIndex(copy, listed); });
  expectToIndex(table, listed);
  other.join();
}

TEST(Tabulate, ACycleOfKeysThrows) {
  const Walks<> loop{{{{{1}}}, {{{2}}}, {{{1}}}}};
  EXPECT_THAT(errorOf([&] { tabulate(loop, vertexOf); }), HasSubstr("cycle: the node at path"));
  EXPECT_THAT(errorOf([&] { checkKey(loop, vertexOf); }), HasSubstr("cycle, from path"));
  EXPECT_THROW(tabulate<cpp_int>(loop, vertexOf), ModelError);
}

TEST(CheckKey, NamesTwoPathsThatDisagree) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    EXPECT_EQ(checkKey(Walks<true>{dag(seed)}, vertexOf), Status::exhausted);
  }
  const Walks<> fork{{{{{1}, {2}}}, {{{3}}}, {{{3}, {3, 2}}}, {{}, true}}};
  const auto depth = [](const std::vector<int>& walk) { return walk.size(); };
  EXPECT_EQ(errorOf([&] { checkKey(fork, depth); }),
            "equal keys, but path [0] ((1, 1, 1, 0)) leads to 1 solutions, "
            "and path [1] ((2, 1, 1, 0)) to 2");
  EXPECT_THROW(tabulate(checked(fork), depth), ModelError);
  EXPECT_THAT(errorOf([&] { tabulate(fork, depth); }), HasSubstr("the key leaves something out"));
  EXPECT_EQ(checkKey(Stairs{50}, &Stairs::at, {.nodes = 100}), Status::nodeLimit);
}

struct OnlyLess {
  bool operator<(const OnlyLess& other) const { return value < other.value; }
  int value;
};

struct OnlyHash {
  bool operator==(const OnlyHash&) const = default;
  int value;
};

}  // namespace tabulate_test

template <>
struct std::hash<tabulate_test::OnlyHash> {
  std::size_t operator()(tabulate_test::OnlyHash key) const { return key.value % 3; }
};

namespace tabulate_test {

/// Keeps its height as text too, so that a key can refer to that.
struct LabelledStairs : Stairs {
  std::string label = "0";
  void apply(int steps) { label = std::to_string(at += steps); }
  void undo(int steps) { apply(-steps); }
};

TEST(Keys, MayBeOfManyKinds) {
  using Model = const LabelledStairs&;
  const auto expectToMerge = [](auto... keys) {
    for (const auto& table : {tabulate(LabelledStairs{{30}}, keys)...}) {
      EXPECT_EQ(table.stats(), (Stats{60, 60, 1'346'269}));
      EXPECT_EQ(table.at(1'000'000), 30);
    }
  };
  expectToMerge([](int at) { return OnlyLess{at}; }, [](int at) { return OnlyHash{at}; },
                [](int at) { return std::pair(OnlyLess{at / 2}, OnlyHash{at % 2}); });
  expectToMerge([](int at) { return std::vector<std::vector<int>>(at % 4 + 1, {at / 4}); },
                [](int at) {
                  return std::unordered_set{at, -1};
                },
                [](int at) { return std::vector<bool>(at); });
  expectToMerge([](Model model) { return std::tie(model.label, model.height); },
                [](Model model) { return std::string_view(model.label); },
                [](Model model) { return std::span(&model.at, 1); }, &LabelledStairs::label);
}

TEST(Keys, MayNotPointIntoTheModel) {
  const auto pointer = [](const LabelledStairs& model) { return model.label.c_str(); };
  EXPECT_THAT(errorOf([&] { tabulate(LabelledStairs{{5}}, pointer); }), HasSubstr("points into"));
  EXPECT_THAT(errorOf([&] { shortest(LabelledStairs{{5}}, pointer); }), HasSubstr("points into"));
}

TEST(Keys, ATableNumbersThemThroughGrowthAndErasure) {
  KeyTable<Stairs, int Stairs::*> table(&Stairs::at);
  const auto model = [](std::uint32_t number) {
    return Stairs{.height = 0, .at = 64 * int(number)};
  };
  for (std::uint32_t at = 0; at < 1000; ++at)
    ASSERT_EQ(table.insert(model(at)), std::pair(at, true));
  while (table.size() > 400) table.eraseLast();
  for (std::uint32_t at = 0; at < 1000; ++at) {
    ASSERT_EQ(table.find(model(at)), at < 400 ? std::optional(at) : std::nullopt);
  }
}

TEST(Tabulate, StopsAtALimitAndThenHasNoAnswer) {
  StopSource stopped;
  stopped.request_stop();
  const auto expectToStop = [](Status status, const auto& option) {
    const Stairs stairs{1'000'000};
    for (const auto& table : {tabulate(stairs, &Stairs::at, option), tabulate(stairs, option)}) {
      EXPECT_EQ(table.status(), status);
      EXPECT_THAT(errorOf([&] { table.count(); }), HasSubstr(std::string(toString(status))));
      EXPECT_THROW(table.at(0), std::runtime_error);
      EXPECT_LE(table.stats().nodes, 1000U);
    }
  };
  expectToStop(Status::nodeLimit, Limits{.nodes = 1000});
  expectToStop(Status::timeLimit, Limits{.time = Seconds(0)});
  expectToStop(Status::interrupted, stopped.get_token());
  expectToStop(Status::memoryLimit, MemoryCap{100'000});
}

TEST(Tabulate, ALimitOnSolutionsKeepsTheFirstFew) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Walks<true> model{dag(seed)};
    const Limits limits{.solutions = seed % 10};
    const auto listed = all(solutions(model, limits));
    expectToIndex(tabulate(model, vertexOf, limits), listed);
    expectToIndex(tabulate(model, limits), listed);
  }
}

TEST(Tabulate, TheCapCountsWhatKeysAndNumbersOwn) {
  const MemoryCap cap{4'000'000};
  const auto longKey = [](int at) { return std::to_string(at) + std::string(10'000, ' '); };
  EXPECT_EQ(tabulate(Stairs{1000}, &Stairs::at, cap).status(), Status::exhausted);
  EXPECT_EQ(tabulate(Stairs{1000}, longKey, cap).status(), Status::memoryLimit);
  EXPECT_EQ(tabulate(Stairs{15'000}, &Stairs::at, cap).status(), Status::exhausted);
  EXPECT_EQ(tabulate<cpp_int>(Stairs{15'000}, &Stairs::at, cap).status(), Status::memoryLimit);
}

}  // namespace tabulate_test
