#include <gtest/gtest.h>

#include <backtrack/problems/queens.hpp>

#include "support/trees.hpp"

namespace limits_test {

using namespace backtrack;
using namespace support;

TEST(Limits, EachLimitIsExactAndNamed) {
  const auto some = count(Queens{8}, Limits{.solutions = 10});
  EXPECT_EQ(some.value, 10U);
  EXPECT_EQ(some.status, Status::solutionLimit);

  const auto brief = count(Queens{8}, Limits{.nodes = 100});
  EXPECT_EQ(brief.stats.nodes, 100U);
  EXPECT_EQ(brief.status, Status::nodeLimit);

  EXPECT_EQ(count(Queens{8}, Limits{.nodes = 2057}).status, Status::exhausted);
  EXPECT_EQ(count(Queens{8}, Limits{.nodes = 0}).stats.nodes, 0U);
  EXPECT_EQ(count(Queens{8}, Limits{.solutions = 0}).stats.nodes, 0U);
}

TEST(Limits, StoppedIsNeverReportedAsNoSolution) {
  EXPECT_EQ(first(Queens{3}, Limits{}).status, Status::exhausted);
  const auto stopped = first(Queens{8}, Limits{.nodes = 113});
  EXPECT_FALSE(stopped.value);
  EXPECT_TRUE(isLimited(stopped.status));
}

TEST(Limits, ASearchThatFindsNothingStillStops) {
  struct RejectsForever : Words {
    bool isSafe(std::uint64_t /*digit*/) const { return false; }
  };
  const Limits brief{.time = std::chrono::milliseconds(5)};
  EXPECT_EQ(count(Barren{}, brief).status, Status::timeLimit);
  EXPECT_EQ(first(Barren{}, brief).status, Status::timeLimit);
  EXPECT_EQ(count(RejectsForever{{unlimited, 1}}, brief).status, Status::timeLimit);

  StopSource source;
  Barren model;
  model.onApply = [&](const Path& word) { word.back() == 9 && source.request_stop(); };
  const auto result = count(model, source.get_token());
  EXPECT_EQ(result.status, Status::interrupted);
  EXPECT_LT(result.stats.nodes, 1000U);
}

TEST(Limits, ARangeTellsHowItEnded) {
  StopSource source;
  auto range = solutions(Queens{8}, Limits{.stop = source.get_token()});
  int seen = 0;
  for ([[maybe_unused]] const auto& board : range) {
    EXPECT_EQ(range.status(), Status::unfinished);
    if (++seen == 3) source.request_stop();
  }
  EXPECT_EQ(seen, 3);
  EXPECT_EQ(range.status(), Status::interrupted);

  auto limited = solutions(Queens{8}, Limits{.solutions = 5});
  EXPECT_EQ(all(limited).size(), 5U);
  EXPECT_EQ(limited.status(), Status::solutionLimit);
}

TEST(Limits, AnExceptionReachesTheCallerAndEndsTheRange) {
  const Words throwing{2, 3, [](const Path& word) {
                         if (word == Path{1}) throw std::runtime_error("from the model");
                       }};
  EXPECT_EQ(errorOf([&] { count(throwing); }), "from the model");
  auto range = solutions(throwing);
  EXPECT_EQ(errorOf([&] { all(range); }), "from the model");
  EXPECT_EQ(range.status(), Status::failed);
  EXPECT_EQ(range.stats().solutions, 4U);
  EXPECT_TRUE(all(range).empty());
}

}  // namespace limits_test
