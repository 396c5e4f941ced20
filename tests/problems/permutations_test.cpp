#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <backtrack/problems/permutations.hpp>
#include <backtrack/problems/permutations/exact_count.hpp>
#include <set>

#include "support/trees.hpp"

namespace permutations_test {

using namespace backtrack;
using namespace support;
using Items = std::vector<int>;

Items upTo(int size) { return all(std::views::iota(0, size)); }

/// Every order of the positions, with each item replaced by the first position that holds it.
std::vector<Items> bruteForce(const Items& items, permutations::Options options) {
  const std::size_t length = options.length.value_or(items.size());
  std::set<Items> firsts;
  Items order = upTo(static_cast<int>(items.size()));
  do {
    Items word;
    for (std::size_t at = 0; at < std::min(length, items.size()); ++at) {
      if (options.derangements && items[order[at]] == items[at]) break;
      word.push_back(static_cast<int>(std::ranges::find(items, items[order[at]]) - items.begin()));
    }
    if (word.size() == length) firsts.insert(word);
  } while (std::ranges::next_permutation(order).found);

  auto words = all(firsts);
  for (auto& word : words) {
    for (int& first : word) first = items[first];
  }
  return words;
}

TEST(Permutations, TheModelAndTheFormulaAgreeWithBruteForce) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    for (int round = 0; round < 4; ++round) {
      Items items(random.below(7));
      for (int& item : items) item = static_cast<int>(random.below(6));
      permutations::Options options{.derangements = round % 2 == 1};
      if (round >= 2) options.length = random.below(items.size() + 2);
      const auto expected = bruteForce(items, options);
      RC_ASSERT(all(solutions(Permutations(items, options))) == expected);
      RC_ASSERT(permutations::exactCount(items, options).value.str() ==
                std::to_string(expected.size()));
    }
  }));
}

TEST(Permutations, LargeTreesFollowNextPermutation) {
  Items expected = upTo(11);
  for (const auto& word : solutions(Permutations(upTo(11))) | std::views::take(50'000)) {
    ASSERT_EQ(word, expected);
    std::ranges::next_permutation(expected);
  }
  EXPECT_EQ(all(solutions(Permutations(upTo(30))) | std::views::take(3)).size(), 3U);
  EXPECT_EQ(first(Permutations(upTo(5000), {.derangements = true}))->back(), 4998);
}

TEST(Permutations, ADerangementOfRepeatedItemsNeedsNoBacktracking) {
  Items items = upTo(20);
  items.insert(items.end(), 20, 99);
  const Limits few{.nodes = 1000};
  EXPECT_EQ(first(Permutations(items, {.derangements = true}), few).value->front(), 99);
  items.push_back(99);
  EXPECT_EQ(first(Permutations(items, {.derangements = true}), few).status, Status::exhausted);
  EXPECT_EQ(count(checked(Permutations(Items{1, 2, 1, 3}, {.derangements = true}))), 2U);
}

TEST(Permutations, CountsAreExactAtAnySize) {
  EXPECT_EQ(permutations::exactCount(upTo(25)).value.str(), "15511210043330985984000000");
  // OEIS A000166.
  EXPECT_EQ(permutations::exactCount(upTo(23), {.derangements = true}).value.str(),
            "9510425471055777937262");
  const std::string word = "mississippi";
  EXPECT_EQ(permutations::exactCount(std::vector(word.begin(), word.end())).value, 34650);
}

/// The items 0 to `kinds` - 1, `copies` times over.
Items repeated(int kinds, int copies) {
  Items items;
  for (int item = 0; item < kinds * copies; ++item) items.push_back(item % kinds);
  return items;
}

TEST(Permutations, DerangementsOfRepeatedItemsMatchKnownValues) {
  const auto derangements = [](const Items& items) {
    return permutations::exactCount(items, {.derangements = true}).value.str();
  };
  EXPECT_EQ(derangements(repeated(2, 1000)), "1");
  EXPECT_EQ(derangements(repeated(3, 10)), "38165260");  // the sum of C(10, k)^3
  EXPECT_EQ(derangements(repeated(6, 2)), "925705");     // OEIS A000459
  // A deck of cards in which no rank stays in place.
  EXPECT_EQ(derangements(repeated(13, 4)), "1493804444499093354916284290188948031229880469556");
}

TEST(Permutations, TheFormulaAgreesWithTheSearchOnFewKinds) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    Items items(random.below(10));
    for (int& item : items) item = static_cast<int>(random.below(1 + random.below(5)));
    const permutations::Options options{
        items.size() - random.below(2) * random.below(items.size() + 1), true};
    RC_ASSERT(permutations::exactCount(items, options).value.str() ==
              std::to_string(count(Permutations(items, options))));
  }));
}

TEST(Permutations, ALongCountStopsAtItsLimit) {
  const Limits brief{.time = Seconds(0.01)};
  const auto status = [&](const Items& items, std::size_t length) {
    return permutations::exactCount(items, {length, true}, brief).status;
  };
  EXPECT_EQ(status(repeated(2, 10'000), 10'000), Status::timeLimit);
  EXPECT_EQ(status(repeated(10, 2000), 20'000), Status::timeLimit);
  EXPECT_EQ(status(upTo(200'000), 200'000), Status::timeLimit);
}

TEST(Permutations, APredicateOnPrefixesPrunes) {
  const auto ascending = [](std::span<const int> prefix) {
    return prefix.back() + 1 == std::ssize(prefix);
  };
  const auto result = count(Permutations(upTo(20), {}, ascending), Limits{});
  EXPECT_EQ(result.value, 1U);
  EXPECT_EQ(result.stats.nodes, 1U + 20 * 21 / 2);
}

TEST(Permutations, TakesAnyElementType) {
  struct Opaque {
    int value;
  };
  EXPECT_EQ(count(Permutations(std::vector<Opaque>{{1}, {1}, {2}})), 6U);
  EXPECT_EQ(count(Permutations(std::vector<Items>{{1}, {1}, {2}})), 3U);
  EXPECT_EQ(count(Permutations(std::vector{true, false, true})), 3U);
}

TEST(Permutations, PassesTheChecker) {
  EXPECT_EQ(count(checked(Permutations(Items{1, 2, 1, 3}, {.length = 3}))), 12U);
  EXPECT_EQ(count(checked(Permutations(upTo(10))), Limits{.solutions = 300}).value, 300U);
}

}  // namespace permutations_test
