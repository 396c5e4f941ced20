#include <gtest/gtest.h>

#include <backtrack/problems/combinatorics.hpp>
#include <numeric>
#include <set>

#include "support/trees.hpp"

namespace combinatorics_test {

using namespace backtrack;
using namespace support;
using Items = std::vector<int>;
using Lists = std::vector<Items>;

Items upTo(int size) { return all(std::views::iota(0, size)); }

/// Every word of `length` digits below `base`, in lexicographic order.
Lists words(int length, int base) {
  if (length == 0) return {{}};
  Lists longer;
  for (const Items& word : words(length - 1, base)) {
    for (int digit = 0; digit < base; ++digit) longer.emplace_back(word).push_back(digit);
  }
  return longer;
}

Lists risingWords(int length, int base) {
  Lists rising = words(length, base);
  std::erase_if(rising, [](const Items& word) {
    return std::ranges::adjacent_find(word, std::greater_equal()) != word.end();
  });
  return rising;
}

/// The number of solutions at or below the node. It expects some below each child.
template <Problem P>
int expectNoDeadEnds(P& model) {
  int found = model.isSolution() ? 1 : 0;
  if (found > 0 && !SolutionsExtend<P>) return found;
  for (const auto choice : model.choices()) {
    EXPECT_TRUE(model.isSafe(choice) && model.apply(choice));
    const int below = expectNoDeadEnds(model);
    EXPECT_GT(below, 0);
    found += below;
    model.undo(choice);
  }
  return found;
}

template <Problem P>
void expectSolutions(P model, const std::vector<StateOf<P>>& expected) {
  EXPECT_EQ(all(solutions(checked(model))), expected);
  EXPECT_EQ(expectNoDeadEnds(model), std::ssize(expected));
}

TEST(Combinatorics, CombinationsAndSubsetsAgreeWithBruteForce) {
  for (int n = 0; n <= 5; ++n) {
    Lists subsets;
    for (int k = 0; k <= n + 2; ++k) {
      const Lists expected = k > n ? Lists{} : risingWords(k, n);
      expectSolutions(Combinations(upTo(n), k), expected);
      append(subsets, expected);
    }
    expectSolutions(Subsets(upTo(n)), sorted(subsets));
  }
}

TEST(Combinatorics, ProductAgreesWithBruteForce) {
  for (int length = 0; length <= 3; ++length) {
    for (const Items& sizes : words(length, 4)) {
      Lists lists;
      for (const int size : sizes) lists.push_back(upTo(size));
      Lists expected = words(length, 3);
      std::erase_if(expected, [&](const Items& word) {
        return !std::ranges::equal(word, sizes, std::less());
      });
      expectSolutions(Product(lists), expected);
    }
  }
}

TEST(Combinatorics, IntegerPartitionsAgreeWithBruteForce) {
  for (int n = 0; n <= 5; ++n) {
    std::set<Items> expected;
    for (Items word : words(n, n + 1)) {
      std::erase(word, 0);
      std::ranges::sort(word, std::greater());
      if (std::accumulate(word.begin(), word.end(), 0) == n) expected.insert(word);
    }
    expectSolutions(IntegerPartitions(n), all(expected));
  }
  EXPECT_EQ(count(depthLimited(IntegerPartitions(10), 3)), 14U);  // into at most three parts
  EXPECT_THROW(IntegerPartitions(-1), std::invalid_argument);
  EXPECT_EQ(IntegerPartitions(2'147'483'647).choices().back(), 2'147'483'647U);
}

TEST(Combinatorics, SetPartitionsAgreeWithBruteForce) {
  for (int n = 0; n <= 5; ++n) {
    std::vector<Lists> expected;
    for (const Items& word : words(n, n)) {
      Lists blocks(n);
      for (int item = 0; item < n; ++item) blocks[word[item]].push_back(item);
      while (!blocks.empty() && blocks.back().empty()) blocks.pop_back();
      const bool inOrder = std::ranges::is_sorted(blocks);
      if (inOrder && (n == 0 || !blocks[0].empty())) expected.push_back(blocks);
    }
    expectSolutions(SetPartitions(upTo(n)), expected);
  }
}

TEST(Combinatorics, CountsAreThePublishedOnesOnThreadsToo) {
  const Threads threads{3};
  EXPECT_EQ(count(Combinations(upTo(20), 6), threads).value, 38'760U);
  EXPECT_EQ(count(Subsets(upTo(14)), threads).value, 16'384U);
  EXPECT_EQ(count(Product(Lists{upTo(20), upTo(30), upTo(7)}), threads).value, 4'200U);
  EXPECT_EQ(count(IntegerPartitions(30), threads).value, 5'604U);    // OEIS A000041
  EXPECT_EQ(count(SetPartitions(upTo(9)), threads).value, 21'147U);  // OEIS A000110
}

TEST(Combinatorics, KeepSeesEachPrefixAndPrunesBelowThoseThatItRefuses) {
  Lists seen;
  const auto keep = [&](std::span<const int> prefix) {
    seen.push_back(all(prefix));
    return prefix.back() != 1;
  };
  EXPECT_EQ(all(solutions(Combinations(upTo(4), 3, keep))), (Lists{{0, 2, 3}}));
  EXPECT_EQ(seen, (Lists{{0}, {0, 1}, {0, 2}, {0, 2, 3}, {1}}));
  EXPECT_EQ(all(solutions(Subsets(upTo(3), keep))), (Lists{{}, {0}, {0, 2}, {2}}));
  EXPECT_EQ(all(solutions(Product(Lists{{1, 2}, {0, 1}}, keep))), (Lists{{2, 0}}));
  EXPECT_EQ(all(solutions(IntegerPartitions(6, keep))), (Lists{{2, 2, 2}, {3, 3}, {4, 2}, {6}}));
  const auto threeBlocks = [](std::span<const Items> blocks) { return blocks.size() <= 3; };
  EXPECT_EQ(count(SetPartitions(upTo(6), threeBlocks)), 1U + 31 + 90);  // Stirling numbers
}

template <class T>
void expectToServe(const std::vector<T>& items) {
  const auto any = [](auto prefix) { return !prefix.empty(); };
  EXPECT_EQ(count(checked(Combinations(items, 2, any))), 3U);
  EXPECT_EQ(count(checked(Subsets(items, any))), 8U);
  EXPECT_EQ(count(checked(Product(std::vector{items, items}, any))), 9U);
  EXPECT_EQ(count(checked(SetPartitions(items, any))), 5U);
}

struct Opaque {
  explicit Opaque(int number) : value(number) {}
  int value;
};

TEST(Combinatorics, ItemsOfAnyTypeAreTakenByPosition) {
  expectToServe(std::vector{true, true, false});
  expectToServe(std::vector<std::string>{"a", "a", "b"});
  expectToServe(std::vector{Opaque(1), Opaque(1), Opaque(2)});
  const auto endsTrue = [](std::span<const bool> prefix) { return prefix.back(); };
  EXPECT_EQ(count(Subsets(std::vector{true, false, true}, endsTrue)), 4U);
}

TEST(Combinatorics, TabulateIndexesThemWithoutAKey) {
  const auto expectIndexed = [](const auto& model) {
    const auto table = tabulate(model);
    const auto listed = all(solutions(model));
    ASSERT_EQ(table.count(), listed.size());
    for (std::size_t at = 0; at < listed.size(); at += 13) EXPECT_EQ(table.at(at), listed[at]);
  };
  expectIndexed(Combinations(upTo(11), 5));
  expectIndexed(Subsets(upTo(9)));
  expectIndexed(Product(Lists(3, upTo(8))));
  expectIndexed(IntegerPartitions(18));
  expectIndexed(SetPartitions(upTo(7)));
}

TEST(Combinatorics, TheFirstFewOfManyComeAtOnce) {
  const auto expectLazy = [](const auto& model) {
    const auto result = count(model, Limits{.solutions = 3, .nodes = 31'000});
    EXPECT_EQ(result.status, Status::solutionLimit);
  };
  const Items items = upTo(10'000);
  expectLazy(Combinations(items, 9'999));
  expectLazy(Subsets(items));
  expectLazy(Product(Lists(10'000, upTo(2))));
  expectLazy(IntegerPartitions(10'000));
  expectLazy(SetPartitions(items));
}

}  // namespace combinatorics_test
