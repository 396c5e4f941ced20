// skipSeen never forgets: at its cap the search stops, and says so.

#include <gtest/gtest.h>

#include "support/trees.hpp"

namespace memory_cap_test {

using namespace backtrack;
using namespace support;

constexpr MemoryCap small{20'000};

auto barren() { return skipSeen(Barren{}, &Words::word); }
auto capped() { return skipSeen(Barren{}, &Words::word, small); }

template <class Range>
Status statusAtTheEnd(Range range) {
  EXPECT_EQ(std::ranges::distance(range), 0);
  EXPECT_TRUE(range.begin() == range.end());
  return range.status();
}

template <class P, class Option>
void expectMemoryLimit(const P& model, const Option& option) {
  const auto ignore = [](const Path& /*word*/) {};
  const auto shortest = minimize(&Words::length);
  EXPECT_EQ(count(model, option).status, Status::memoryLimit);
  EXPECT_EQ(first(model, option).status, Status::memoryLimit);
  EXPECT_EQ(forEach(model, ignore, option).status, Status::memoryLimit);
  EXPECT_EQ(statusAtTheEnd(solutions(model, option)), Status::memoryLimit);
  EXPECT_EQ(best(model, shortest, option).status, Status::memoryLimit);
  EXPECT_EQ(shallowest(model, option).status, Status::memoryLimit);
  EXPECT_EQ(firstWithRestarts(model, {}, option).status, Status::memoryLimit);
}

TEST(SkipSeenCap, StopsEveryWayOfSearching) {
  expectMemoryLimit(barren(), small);
  expectMemoryLimit(capped(), Limits{});
  expectMemoryLimit(capped(), MemoryCap{});
  expectMemoryLimit(skipSeen(Barren{}, &Words::word, 100), Limits{});
}

TEST(SkipSeenCap, PassesThroughAdaptors) {
  const auto model = checked(ordered(depthLimited(barren(), 20), std::negate<>()));
  EXPECT_EQ(count(model, small).status, Status::memoryLimit);
}

TEST(SkipSeenCap, ThrowsWhereThereIsNoStatus) {
  EXPECT_THROW(count(capped()), MemoryLimitError);
  EXPECT_THROW(first(capped()), MemoryLimitError);
  EXPECT_THROW(forEach(capped(), [](const Path& /*word*/) {}), MemoryLimitError);
  EXPECT_EQ(statusAtTheEnd(solutions(capped())), Status::memoryLimit);
  EXPECT_EQ(statusAtTheEnd(deepening(capped())), Status::memoryLimit);
}

TEST(SkipSeenCap, WhatWasFoundBeforeItIsRight) {
  auto words = solutions(skipSeen(Words{2, 12}, &Words::word), small);
  const auto found = all(words);
  EXPECT_EQ(words.status(), Status::memoryLimit);
  ASSERT_FALSE(found.empty());
  EXPECT_EQ(found, all(solutions(Words{2, 12}, Limits{.solutions = found.size()})));
}

/// The root offers each of `places` twice.
struct Twice {
  std::int64_t places;
  std::int64_t place = -1;

  std::int64_t state() const { return place; }
  auto choices() const { return std::views::iota(std::int64_t{0}, 2 * places); }
  bool isSafe(std::int64_t /*choice*/) const { return true; }
  bool isSolution() const { return place >= 0; }
  void apply(std::int64_t choice) { place = choice % places; }
  void undo(std::int64_t /*choice*/) { place = -1; }
};

TEST(SkipSeenCap, ByDefaultMillionsOfKeysAreAllRemembered) {
  EXPECT_EQ(count(skipSeen(Twice{4'200'000}, &Twice::place)), 4'200'000U);
}

TEST(MemoryCap, CountsWhatAStructOfAKeyHolds) {
  struct Key {
    std::size_t length;
    std::vector<int> cells;
    bool operator<(const Key& other) const { return length < other.length; }
  };
  const auto key = [](const Path& word) { return Key{word.size(), std::vector<int>(1000)}; };
  EXPECT_EQ(tabulate(Words{2, 20}, key, small).status(), Status::memoryLimit);
  EXPECT_EQ(tabulate(Words{2, 20}, key, MemoryCap{400'000}).count(), 1U << 20);
}

template <class P, class Option>
concept Countable = requires(P model, Option option) { count(model, option); };
template <class P>
concept Pageable = requires(P model) { solutions(model).remaining(); } ||
                   requires(P model) { solutions(model).remainingWithCurrent(); };
using Seen = decltype(barren());
static_assert(Countable<Words, Interval> && !Countable<Seen, Interval>);
static_assert(Countable<Seen, MemoryCap> && !Countable<Words, MemoryCap>);
static_assert(Pageable<Words> && !Pageable<Seen>);

}  // namespace memory_cap_test
