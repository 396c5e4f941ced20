#include <gtest/gtest.h>

#include <backtrack/problems/queens.hpp>
#include <list>
#include <map>
#include <memory>
#include <range/v3/view/iota.hpp>
#include <span>
#include <sstream>

#include "examples/textbook.hpp"
#include "support/seeds.hpp"
#include "support/trees.hpp"

namespace engine_test {

using namespace backtrack;
using namespace support;

template <bool Extends>
void agreesWithRecursion(std::uint64_t seed) {
  const RandomTree<Extends> tree{seed};
  const auto expected = byRecursion(tree);
  auto range = solutions(tree);
  EXPECT_EQ(all(range), expected.solutions);
  EXPECT_EQ(range.stats(), expected.stats);
  EXPECT_EQ(count(tree), expected.solutions.size());
  EXPECT_EQ(first(tree).value_or(endOfTree()),
            (expected.solutions.empty() ? endOfTree() : expected.solutions[0]));

  auto model = tree;
  std::vector<Path> textbook;
  explore(model, [&](const Path& path) { textbook.push_back(path); });
  EXPECT_EQ(textbook, expected.solutions);
}

TEST(Engine, AgreesWithRecursionOnRandomTrees) {
  forEachSeed(agreesWithRecursion<false>);
  forEachSeed(agreesWithRecursion<true>);
}

struct Audited : RandomTree<false> {
  std::vector<int>* applied;

  bool apply(int choice) {
    applied->push_back(choice);
    return RandomTree::apply(choice);
  }
  void undo(int choice) {
    ASSERT_TRUE(!applied->empty() && applied->back() == choice);
    applied->pop_back();
    RandomTree::undo(choice);
  }
};

TEST(Engine, EachApplyHasItsUndoLastInFirstOut) {
  forEachSeed([](std::uint64_t seed) {
    std::vector<int> applied;
    count(Audited{{seed}, &applied});
    EXPECT_TRUE(applied.empty());
  });
}

TEST(Engine, AnyTwoBoundsSelectExactlyTheNodesBetweenThem) {
  forEachSeed([](std::uint64_t seed) {
    Random random(seed);
    const auto anyPath = [&] {
      Path path(random.below(6));
      for (auto& index : path) index = random.below(5);
      return path;
    };
    const Interval interval{anyPath(), anyPath()};
    const RandomTree<true> tree{seed};
    auto expected = byRecursion(tree).solutions;
    std::erase_if(expected,
                  [&](const Path& path) { return path < interval.from || path >= interval.to; });
    EXPECT_EQ(all(solutions(tree, interval)), expected);
    EXPECT_EQ(count(tree, interval).value, expected.size());
  });
}

TEST(Engine, ReproducesThePublishedFiguresForQueens) {
  EXPECT_EQ(count(Queens{4}, Limits{}).stats, (Stats{17, 60, 2}));
  EXPECT_EQ(count(Queens{8}, Limits{}).stats, (Stats{2057, 15720, 92}));
  EXPECT_EQ(first(Queens{4}, Limits{}).stats, (Stats{9, 26, 1}));
  EXPECT_EQ(first(Queens{8}, Limits{}).stats, (Stats{114, 876, 1}));
  EXPECT_EQ(first(Queens{8}), (std::vector{0, 4, 7, 5, 2, 6, 1, 3}));
}

TEST(Engine, StoppedAtEveryNodeAndResumedThePiecesJoin) {
  const auto expected = byRecursion(Queens{6});
  std::vector<std::vector<int>> joined;
  Stats total;
  for (Interval rest; !rest.empty();) {
    auto piece = solutions(Queens{6}, rest, Limits{.nodes = 1});
    append(joined, all(piece));
    ASSERT_EQ(piece.stats().nodes, 1U);
    total += piece.stats();
    rest = piece.remaining();
  }
  EXPECT_EQ(joined, expected.solutions);
  EXPECT_EQ(total, expected.stats);
}

TEST(Engine, RunsAndIsDestroyedAMillionLevelsDeep) {
  auto range = solutions(Words{1, 1'000'000});
  EXPECT_EQ(range.begin()->size(), 1'000'000U);
}

TEST(Engine, TheRootCanBeTheSolution) {
  EXPECT_EQ(all(solutions(Queens{0})), std::vector<std::vector<int>>(1));
  EXPECT_EQ(count(Queens{2}) + count(Queens{3}), 0U);
  EXPECT_FALSE(first(Queens{3}));
}

/// Words of three digits below 3, with the choices made by `Make`.
template <class Make>
struct WithChoices : Words {
  Make make;
  decltype(auto) choices() const { return make(*this); }
};

template <class Make>
std::uint64_t countWith(Make make) {
  return count(WithChoices<Make>{{3, 3}, make});
}

TEST(Engine, TakesAnyInputRangeOfChoices) {
  static const std::list<int> kept{0, 1, 2};
  EXPECT_EQ(countWith([](const auto&) -> const std::list<int>& { return kept; }), 27U);
  EXPECT_EQ(countWith([](const auto&) { return std::array{0, 1, 2}; }), 27U);
  EXPECT_EQ(countWith([](const auto&) { return ranges::views::iota(0, 3); }), 27U);
  // This one holds iterators into itself, and reads the model as it goes.
  EXPECT_EQ(countWith([](const Words& model) {
              return std::vector{0, 1, 2} | std::views::filter([&model](int digit) {
                       return std::ranges::count(model.word, digit) == 0;
                     });
            }),
            6U);

  struct SinglePass {
    std::istringstream text{"0 1 2"};
    std::ranges::istream_view<int> numbers{text};
    auto begin() { return numbers.begin(); }
    auto end() const { return numbers.end(); }
  };
  EXPECT_EQ(countWith([](const auto&) { return SinglePass{}; }), 27U);
}

TEST(Engine, StackKeepsEachElementInPlaceAcrossItsRuns) {
  const auto wander = []<std::size_t Size>(std::array<std::shared_ptr<int>, Size> element) {
    const auto token = element[0] = std::make_shared<int>();
    std::vector<const void*> places;
    {
      backtrack::detail::PinnedStack<decltype(element)> stack;
      for (const std::size_t height : {33, 31, 100, 0, 64, 65, 32, 70}) {
        while (places.size() < height) places.push_back(&stack.push(element));
        for (; places.size() > height; places.pop_back(), stack.pop())
          EXPECT_EQ(&stack.top(), places.back());
        EXPECT_EQ(stack.size(), height);
        EXPECT_EQ(token.use_count(), 2 + height);
      }
    }
    EXPECT_EQ(token.use_count(), 2);
  };
  wander(std::array<std::shared_ptr<int>, 1>{});
  wander(std::array<std::shared_ptr<int>, 40>{});
}

TEST(Engine, UndoGetsTheChoiceThatApplyGotEvenIfTheRangeWouldNowGiveAnother) {
  struct Swapping {
    std::vector<int> pool{1, 2, 3};
    int sum = 0;
    int state() const { return sum; }
    const std::vector<int>& choices() const { return pool; }
    bool isSafe(int item) const { return item > 0; }
    bool isSolution() const { return sum == 6; }
    void apply(const int& item) {
      sum += item;
      pool[item - 1] = 0;
    }
    void undo(const int& item) {
      sum -= item;
      pool.at(item - 1) = item;
    }
  };
  EXPECT_EQ(count(Swapping{}), 6U);
}

struct MoveOnly : Words {
  std::unique_ptr<int> owned;
};

TEST(Engine, AModelNeedNotBeCopyableAndAnLvalueIsLeftAlone) {
  EXPECT_EQ(count(MoveOnly{}), 8U);
  const Queens model{6};
  EXPECT_TRUE(first(model));
  EXPECT_TRUE(model.state().empty());
}

struct Shortcut : Words {
  std::uint64_t answer;
  std::optional<std::uint64_t> countBelow() const {
    return word.size() == 1 ? std::optional(answer) : std::nullopt;
  }
};

TEST(Engine, CountBelowCountsAsOneNodeAndIsNotUsedForListing) {
  EXPECT_EQ(count(Shortcut{{2, 4}, 8}, Limits{}).stats, (Stats{3, 2, 16}));
  EXPECT_EQ(all(solutions(Shortcut{{2, 4}, 8})).size(), 16U);
  EXPECT_EQ(count(Shortcut{{2, 4}, 8}, Limits{.solutions = 5}).value, 5U);
  EXPECT_EQ(count(Shortcut{{2, 4}, 8}, Interval{{}, {0, 1}}).value, 4U);
  EXPECT_EQ(count(Shortcut{{2, 4}, 8}, Interval{{0, 1}}).value, 12U);
}

TEST(Engine, ACountNeverWraps) {
  EXPECT_THROW(count(Shortcut{{2, 4}, 1ULL << 63}), std::overflow_error);
  EXPECT_THROW(count(Shortcut{{2, 4}, 1ULL << 63}, Threads{2}), std::overflow_error);
}

TEST(Engine, ObserversSeeEachStepInOrder) {
  std::string log;
  const auto record = [&](const auto& step) {
    log += "raefscl"[static_cast<int>(step.event)];
    log += std::to_string(step.depth);
  };
  count(Words{2, 1}, record);
  EXPECT_EQ(log, "e0a0e1s1l1a0e1s1l1l0");

  struct Failing : Words {
    bool apply(std::uint64_t digit) {
      word.push_back(digit);
      return false;
    }
  };
  log.clear();
  count(Failing{{1, 1}}, record);
  EXPECT_EQ(log, "e0a0e1f1l1l0");
}

template <class State>
struct WithState : Words {
  State state() const;
};
static_assert(Problem<WithState<std::string>>);
static_assert(!Problem<WithState<std::string_view>>);
static_assert(!Problem<WithState<std::span<const int>>>);
static_assert(!Problem<WithState<const int*>>);
static_assert(!Problem<WithState<const int (&)[3]>>);  // NOLINT(modernize-avoid-c-arrays)

}  // namespace engine_test
