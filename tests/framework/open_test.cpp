// What a user builds on: Adaptor, forEach, AnySolutions, and paging.

#include <gmock/gmock.h>

#include <backtrack/problems/queens.hpp>
#include <range/v3/view/drop.hpp>

#include "support/trees.hpp"

namespace open_test {

using namespace backtrack;
using namespace support;

template <Problem P>
struct Same : Adaptor<P> {
  using Adaptor<P>::Adaptor;
};

template <Problem P>
struct NoOnes : Adaptor<P> {
  using Adaptor<P>::Adaptor;
  bool isSafe(std::uint64_t digit) const { return digit != 1 && this->adapted().isSafe(digit); }
};

struct CountedWords : Words {
  std::optional<std::uint64_t> countBelow() const { return 1U << (length - word.size()); }
  std::string describe(std::uint64_t digit) const { return digit == 0 ? "zero" : "one"; }
  std::string draw() const { return "drawn"; }
};

static_assert(Splittable<Same<Words>> && Problem<Adaptor<Words&>> && !Splittable<Adaptor<Words&>>);

TEST(Adaptor, ChangesNothingByItself) {
  const RandomTree<true> tree{5};
  EXPECT_EQ(count(Same<RandomTree<true>>(tree), Limits{}).stats, byRecursion(tree).stats);
  const Same<CountedWords> same(CountedWords{});
  EXPECT_EQ(count(same, Limits{}).stats, (Stats{.nodes = 1, .solutions = 8}));
  EXPECT_EQ(same.describe(1).text, "one");
  EXPECT_EQ(same.draw(), "drawn");
  EXPECT_EQ(same.adapted().length, 3U);
}

TEST(Adaptor, OneThatChangesTheTreeDoesNotCountTheOldOne) {
  EXPECT_EQ(count(NoOnes<CountedWords>(CountedWords{})), 1U);
  EXPECT_EQ(count(Same<NoOnes<CountedWords>>(NoOnes<CountedWords>(CountedWords{}))), 1U);
  EXPECT_EQ(count(depthLimited(CountedWords{}, 2)), 0U);
  EXPECT_EQ(count(copied(CountedWords{}), Limits{}).stats.nodes, 1U);
}

/// Steps of 1 or 3 to 9. The short way passes places that the long way has met first.
struct Hops {
  int place = 0;
  int hops = 0;
  int state() const { return hops; }
  auto choices() const { return std::array{1, 3}; }
  bool isSafe(int hop) const { return place + hop <= 9; }
  bool isSolution() const { return place == 9; }
  void apply(int hop) { place += hop, ++hops; }
  void undo(int hop) { place -= hop, --hops; }
};

TEST(Adaptor, PassesOnWhatDepthLimitsAndSkipSeenTellEachOther) {
  const auto seen = skipSeen(Hops{}, &Hops::place);
  const Same<std::remove_const_t<decltype(seen)>> wrapped(seen);
  EXPECT_EQ(shallowest(wrapped).value, 3);
  EXPECT_FALSE(best(wrapped, minimize(&Hops::hops)).optimal);
  const auto limited = depthLimited(Hops{}, 3);
  EXPECT_EQ(first(skipSeen(Same<std::remove_const_t<decltype(limited)>>(limited), &Hops::place)),
            3);
}

TEST(ForEach, VisitsEachSolutionUntilToldToStop) {
  const RandomTree<true> tree{5};
  const auto every = byRecursion(tree).solutions;
  ASSERT_GT(every.size(), 5U);
  const auto firstOf = [&](std::size_t wanted, auto... options) {
    std::vector<Path> seen;
    const auto visit = [&](const Path& path) {
      seen.push_back(path);
      return seen.size() < wanted;
    };
    forEach(tree, visit, options...);
    return seen;
  };
  const std::vector three(every.begin(), every.begin() + 3);
  EXPECT_EQ(firstOf(unlimited), every);
  EXPECT_EQ(firstOf(3), three);
  EXPECT_EQ(firstOf(3, Threads{2}), three);
  EXPECT_EQ(firstOf(unlimited, Limits{.solutions = 3}), three);
  EXPECT_EQ(firstOf(2, Interval{every[1]}), std::vector(three.begin() + 1, three.end()));

  EXPECT_EQ(forEach(CountedWords{}, [](const Path& /*word*/) {}), 8U);
  const auto stopped = forEach(
      Queens{8}, [](const auto& /*columns*/) { return false; }, Limits{});
  EXPECT_EQ(stopped.status, Status::solutionLimit);
  EXPECT_EQ(stopped.stats.nodes, 114U);
}

TEST(AnySolutions, HoldsAnyRangeAndStaysLazy) {
  std::vector<AnySolutions<Path>> searches{solutions(Words{}), deepening(Words{}),
                                           solutions(Words{}, Threads{2})};
  const auto every = all(solutions(Words{}));
  for (const auto& search : searches) {
    EXPECT_EQ(search.stats().nodes, 0U);
    EXPECT_EQ(all(search | std::views::take(2)), std::vector(every.begin(), every.begin() + 2));
    EXPECT_EQ(search.stats().solutions, 2U);
    EXPECT_EQ(all(search | ranges::views::drop(1)), std::vector(every.begin() + 3, every.end()));
    EXPECT_EQ(search.status(), Status::exhausted);
  }
  EXPECT_TRUE(all(AnySolutions<int>()).empty());
  const AnySolutions stopped = solutions(Barren{}, Limits{.nodes = 5});
  EXPECT_TRUE(all(stopped).empty());
  EXPECT_EQ(stopped.status(), Status::nodeLimit);
}

/// Joins the pages that `read(range, found)` takes. It gives where the next one starts.
template <class Rest, class Read>
std::vector<Path> paged(const RandomTree<true>& tree, Read read) {
  std::vector<Path> found;
  Rest rest;
  for (bool more = true; more;) {
    auto range = solutions(tree, rest);
    rest = read(range, found);
    more = range.status() != Status::exhausted;
  }
  return found;
}

template <class Rest>
void expectExactPages() {
  const RandomTree<true> tree{5};
  const auto every = byRecursion(tree).solutions;
  EXPECT_EQ(every, paged<Rest>(tree, [](auto& range, auto& found) {
              append(found, all(range | std::views::take(3)));
              [[maybe_unused]] const bool more = range.begin() != range.end();
              return range.remaining();
            }));
  EXPECT_EQ(every, paged<Rest>(tree, [](auto& range, auto& found) {
              for (const Path& path : range) {
                found.push_back(path);
                break;
              }
              return range.remaining();
            }));
  EXPECT_EQ(every, paged<Rest>(tree, [](auto& range, auto& found) {
              const auto any = [](const Path& /*path*/) { return true; };
              append(found, all(range | std::views::filter(any) | std::views::take(2)));
              return range.remainingWithCurrent();
            }));

  auto range = solutions(tree, Rest{});
  const auto moved = std::move(range);
  // NOLINTNEXTLINE(bugprone-use-after-move): that is the point
  EXPECT_EQ(count(tree, range.remaining()).value + count(tree, range.remainingWithCurrent()).value,
            0U);
}

TEST(Paging, LosesAndRepeatsNothing) {
  expectExactPages<Interval>();
  expectExactPages<Snapshot>();
}

TEST(Paging, AnIntervalGoesToTextAndBackAndDamageIsAnError) {
  for (const Interval& interval :
       {Interval{}, Interval{{}, {}}, Interval{{1, 30, 0}, {unlimited - 1}},
        Interval{endOfTree(), endOfTree()}}) {
    const std::string token = toString(interval);
    EXPECT_EQ(parseInterval(token), interval);
    EXPECT_EQ(token.find_first_not_of("0123456789abcdefghijklmnopqrstuvwxyz._"), std::string::npos);
    EXPECT_THROW(parseInterval(token + "0"), std::invalid_argument);
    for (std::size_t at = 0; at < token.size(); ++at) {
      EXPECT_THROW(parseInterval(token.substr(0, at)), std::invalid_argument);
      for (const char symbol : std::string("07._-e ")) {
        if (symbol == token[at]) continue;
        EXPECT_THROW(parseInterval(std::string(token).replace(at, 1, 1, symbol)),
                     std::invalid_argument);
      }
    }
  }
}

}  // namespace open_test
