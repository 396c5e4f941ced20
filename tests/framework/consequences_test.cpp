#include <gmock/gmock.h>

#include <backtrack/observers.hpp>
#include <memory>
#include <sstream>

#include "support/trees.hpp"

namespace consequences_test {

using namespace backtrack;
using namespace support;
using testing::HasSubstr;

/// Words without two ones in a row, which says so, and counts how often it is asked.
struct Telling : Words {
  bool apply(std::uint64_t digit) {
    Words::apply(digit);
    return !clashes();
  }
  Consequences consequences() const {
    ++*asked;
    if (clashes()) return {.failure = {{"the last was 1"}, {"two ones"}}};
    if (word.empty() || word.back() == 0) return {};
    return {.forced = {{"next comes 0"}}};
  }
  bool clashes() const { return word.size() > 1 && word.back() + word.end()[-2] == 2; }

  std::shared_ptr<int> asked = std::make_shared<int>();
};

template <Problem P>
std::string traceOf(P model) {
  std::ostringstream log;
  count(std::move(model), Trace(log));
  return log.str();
}

TEST(Consequences, TheTracePrintsThemAndAPlainSearchNeverAsks) {
  const Telling model{{2, 2}};
  EXPECT_EQ(count(model), 3U);
  EXPECT_EQ(best(model, minimize([](const Path& word) { return word[0]; })).cost, 0U);
  EXPECT_EQ(tabulate(model, &Telling::word).count(), 3U);
  EXPECT_EQ(*model.asked, 0);
  EXPECT_THAT(traceOf(model), HasSubstr("apply 1\n  => next comes 0\n  try 0\n"));
  EXPECT_THAT(traceOf(model),
              HasSubstr("  apply 1\n    reason: the last was 1\n    dead end: two ones\n  undo 1"));
}

TEST(Consequences, EveryAdaptorForwardsThem) {
  const Telling model{{2, 2}};
  const auto expectTold = [](const std::string& log) {
    EXPECT_THAT(log, HasSubstr("=> next comes 0\n"));
    EXPECT_THAT(log, HasSubstr("dead end: two ones\n"));
  };
  expectTold(traceOf(checked(copied(shuffled(ordered(model, std::identity{}), 1)))));
  expectTold(traceOf(depthLimited(skipSeen(model, &Telling::word), 5)));
  std::ostringstream bounded;
  best(model, maximize([](const Path& word) { return word[0]; }), Trace(bounded));
  expectTold(bounded.str());
  std::ostringstream table;
  tabulate(model, &Telling::word, Trace(table));
  expectTold(table.str());
}

TEST(Consequences, AStateThatTheModelRefusedGetsNoCostBoundHeuristicOrKey) {
  const auto ofSound = [](const Telling& model) {
    EXPECT_FALSE(model.clashes());
    return 3 - model.word.size();
  };
  const Telling model{{2, 3}};
  std::ostringstream log;
  best(model, maximize(ofSound, ofSound), Trace(log));
  count(depthLimited(model, 2, ofSound), Trace(log));
  count(depthLimited(model, 3, ofSound), Trace(log));
  count(skipSeen(model, [&](const Telling& at) { return std::pair(ofSound(at), at.word); }),
        Trace(log));
  EXPECT_THAT(log.str(), HasSubstr("dead end: two ones\n"));
}

TEST(Consequences, LimitsOnDepthSayWhatTheyCut) {
  const auto missing = [](const Path& word) { return 3 - word.size(); };
  EXPECT_THAT(traceOf(depthLimited(Words{1, 3}, 2, missing)),
              HasSubstr("at least 2, are more than the depth limit leaves (1)\n"));
  std::ostringstream log;
  shallowest(Words{1, 3}, Heuristic{missing}, Trace(log));
  EXPECT_THAT(log.str(), HasSubstr("at least 3 steps in all, and this round allows 0\n"));
}

template <bool Extends>
void expectTheEventsOfASearch(std::uint64_t seed) {
  const auto recordInto = [](std::vector<Event>& events) {
    return [&events](const auto& step) { events.push_back(step.event); };
  };
  std::vector<Event> searched;
  std::vector<Event> tabulated;
  const RandomTree<Extends> model{seed};
  count(model, recordInto(searched));
  tabulate(model, &RandomTree<Extends>::path, MemoryCap{}, recordInto(tabulated), Limits{});
  EXPECT_EQ(tabulated, searched);
}

TEST(Consequences, ATableWithoutRepeatsIsObservedAsTheSearchIs) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    expectTheEventsOfASearch<false>(seed);
    expectTheEventsOfASearch<true>(seed);
  }
}

TEST(Consequences, ARepeatIsCountedFromTheTable) {
  std::ostringstream log;
  tabulate(
      Words{2, 3}, [](const Path& word) { return word.size(); }, Trace(log));
  EXPECT_THAT(log.str(), testing::EndsWith("apply 1\n  => subproblem: 2\n  => solutions below: 4\n"
                                           "  counted below\nundo 1\n"));
}

TEST(Recorder, DoesNotDisturbChoicesThatAreDrawnAtRandom) {
  struct Drawn : Words {
    std::vector<std::uint64_t> choices() const { return {random.below(100), random.below(100)}; }
    mutable Random random{1};
  };
  TreeRecorder tree;
  EXPECT_EQ(all(solutions(Drawn{}, tree)), all(solutions(Drawn{})));
}

template <class Move>
std::string nameOf(const Move& move) {
  struct Model {
    std::span<const Move> choices() const { return {}; }
  };
  return backtrack::detail::describeChoice(Model{}, move).text;
}

TEST(PlainStructs, ShowTheirMembers) {
  struct Square {
    int row, column;
  };
  struct Move {
    std::string piece;
    Square to;
    std::vector<Square> over;
    std::optional<int> unprintable;
  };
  EXPECT_EQ(nameOf(Move{"white pawn", {1, 2}, {{3, 4}}, 5}),
            R"(("white pawn", (1, 2), [(3, 4)], ?))");
}

TEST(PlainStructs, ThatCannotBeOpenedStillCompile) {
  struct Base {
    int one;
  };
  struct Derived : Base {
    int two;
  };
  struct WithArray {
    int pair[2];  // NOLINT(modernize-avoid-c-arrays)
  };
  struct WithUnion {
    int tag;
    union {
      int whole;
      float real;
    };
  };
  struct Seven {
    int a, b, c, d, e, f, g;
  };
  EXPECT_EQ(nameOf(Derived{}) + nameOf(WithArray{}) + nameOf(WithUnion{}) + nameOf(Seven{}),
            "????");
}

}  // namespace consequences_test
