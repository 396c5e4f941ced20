#include <gtest/gtest.h>

#include <atomic>
#include <backtrack/backtrack.hpp>
#include <map>
#include <mutex>
#include <thread>

#include "support/seeds.hpp"
#include "support/trees.hpp"

namespace scheduler_test {

using namespace backtrack;
using namespace support;

/// Tens of thousands of nodes, which is many slices of time.
const RandomTree<true> tree{11, 26};
const auto& expected() {
  static const auto found = byRecursion(tree);
  return found;
}

class Scheduler : public testing::TestWithParam<std::size_t> {
 protected:
  static Threads threads() { return {GetParam()}; }
};
INSTANTIATE_TEST_SUITE_P(Threads, Scheduler, testing::Values(1, 2, 8, 64));

TEST_P(Scheduler, GivesWhatASequentialSearchGives) {
  ASSERT_GT(expected().solutions.size(), 5000U);
  const auto counted = count(tree, threads());
  EXPECT_EQ(counted.stats, expected().stats);
  EXPECT_EQ(counted.status, Status::exhausted);
  auto range = solutions(tree, threads());
  EXPECT_EQ(all(range), expected().solutions);
  EXPECT_EQ(range.stats(), expected().stats);
  EXPECT_EQ(first(tree, threads()).value, expected().solutions[0]);
}

TEST_P(Scheduler, LimitsAreExact) {
  const auto& every = expected().solutions;
  EXPECT_EQ(all(solutions(tree, threads(), Limits{.solutions = 1234})),
            std::vector(every.begin(), every.begin() + 1234));
  EXPECT_EQ(count(tree, threads(), Limits{.solutions = 1234}).value, 1234U);
  const auto brief = count(tree, threads(), Limits{.nodes = 9999});
  EXPECT_EQ(brief.stats.nodes, 9999U);
  EXPECT_EQ(brief.status, Status::nodeLimit);
  EXPECT_EQ(count(tree, threads(), Limits{.nodes = expected().stats.nodes}).status,
            Status::exhausted);
}

TEST_P(Scheduler, ASearchThatFindsNothingStillStops) {
  EXPECT_EQ(first(Barren{}, threads(), Limits{.time = Seconds(0.02)}).status, Status::timeLimit);
  StopSource source;
  std::atomic<int> nodes = 0;
  Barren model;
  model.onApply = [&](const Path&) { ++nodes == 50'000 && source.request_stop(); };
  EXPECT_EQ(count(model, threads(), source.get_token()).status, Status::interrupted);
}

TEST_P(Scheduler, AnExceptionArrivesWhereASequentialSearchWouldMeetIt) {
  const Words throwing{10, 5, [](const Path& word) {
                         if (word == Path{3, 0, 0, 0, 7}) throw std::runtime_error("from a worker");
                       }};
  EXPECT_EQ(errorOf([&] { count(throwing, threads()); }), "from a worker");
  auto range = solutions(throwing, threads());
  EXPECT_EQ(errorOf([&] { all(range); }), "from a worker");
  EXPECT_EQ(range.stats().solutions, 30'007U);
  EXPECT_EQ(all(solutions(throwing, threads(), Limits{.solutions = 30'007})).size(), 30'007U);
}

TEST_P(Scheduler, ASlowConsumerHoldsTheWorkersBackAndDroppingTheRangeJoinsThem) {
  const auto nodes = std::make_shared<std::atomic<std::uint64_t>>(0);
  {
    auto range = solutions(Words{10, 30, [nodes](const Path&) { ++*nodes; }}, threads());
    all(range | std::views::take(20));
    // The tree has no end, so this loop ends only if the workers come to rest.
    for (std::uint64_t before = 0; std::exchange(before, *nodes) != before;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    EXPECT_LT(*nodes, GetParam() * 50'000);
  }
  EXPECT_EQ(nodes.use_count(), 1);
}

TEST_P(Scheduler, PiecesResumedFromSnapshotsJoin) {
  Snapshot snapshot;
  const OnSave keep{[&](const Snapshot& saved) { snapshot = saved; }};
  std::vector<Path> joined;
  for (int piece = 0; !snapshot.finished(); ++piece) {
    const Limits limits = piece % 2 ? Limits{.solutions = 777} : Limits{.nodes = 5000};
    append(joined, all(solutions(tree, threads(), limits, snapshot, keep)));
    ASSERT_EQ(snapshot.solutions, joined.size());
  }
  EXPECT_EQ(joined, expected().solutions);

  for (snapshot = {}; !snapshot.finished();)
    count(tree, threads(), Limits{.nodes = 5000}, snapshot, keep);
  const auto again = count(tree, snapshot);
  EXPECT_EQ(again.value, joined.size());
  EXPECT_EQ(again.stats.nodes, 0U);
}

TEST_P(Scheduler, ARangeGivesASnapshotAtAnySolution) {
  auto range = solutions(tree, threads());
  auto joined = all(range | std::views::take(1000));
  EXPECT_EQ(count(tree, range.remaining()).value, expected().solutions.size());
  append(joined, all(solutions(tree, range.remaining())));
  EXPECT_EQ(joined, expected().solutions);
}

TEST_P(Scheduler, BranchAndBoundImprovesAsItDoesOnOneThread) {
  const auto score =
      maximize([](const RandomTree<true>& model) { return model.hashes.back() / 7 % 500; });
  const auto paths = [](auto range) {
    return all(range | std::views::transform([](const auto& scored) { return scored.solution; }));
  };
  EXPECT_EQ(paths(improving(tree, score, threads())), paths(improving(tree, score)));
}

TEST(Scheduling, ATinySearchStaysOnTheCallersThread) {
  // One try may be paused by the system for longer than the first slice of time.
  const auto staysHere = [](int /*attempt*/) {
    std::atomic<bool> stayed = true;
    const auto caller = std::this_thread::get_id();
    count(
        Words{2, 4, [&](const Path&) { stayed = stayed && std::this_thread::get_id() == caller; }},
        Threads{8});
    return stayed.load();
  };
  EXPECT_TRUE(std::ranges::any_of(std::views::iota(0, 20), staysHere));
}

/// All of its work hangs from the end of a chain, or from one wide node.
struct Lopsided : Words {
  std::size_t chain;
  auto choices() const {
    return std::views::iota(std::uint64_t{0}, word.size() < chain ? 1 : width);
  }
};

TEST(Scheduling, WorkSpreadsBelowAChainAndAcrossOneWideNode) {
  for (Lopsided model : {Lopsided{{2, 3040}, 3000}, Lopsided{{1ULL << 40, 1}, 0}}) {
    // It ends only when three workers have each done real work.
    std::mutex mutex;
    std::map<std::thread::id, int> leaves;
    StopSource source;
    model.onApply = [&, length = model.length](const Path& word) {
      if (word.size() < length) return;
      const std::lock_guard lock(mutex);
      ++leaves[std::this_thread::get_id()];
      const auto busy = [](const auto& entry) { return entry.second > 5000; };
      if (std::ranges::count_if(leaves, busy) >= 3) source.request_stop();
    };
    EXPECT_EQ(count(model, Threads{4}, source.get_token()).status, Status::interrupted);
  }
}

TEST(Scheduling, ShardsHoldEachSolutionOnce) {
  forEachSeed([](std::uint64_t seed) {
    const RandomTree<true> small{seed, 5};
    const auto shards = 1 + seed % 5;
    std::vector<Path> joined;
    for (std::uint64_t index = 1; index <= shards; ++index) {
      append(joined, all(solutions(small, Shard{index, shards})));
    }
    EXPECT_EQ(sorted(joined), byRecursion(small).solutions);
  });
  EXPECT_THROW(count(tree, Shard{0, 3}), std::invalid_argument);
}

TEST(Scheduling, ShardsAreBalanced) {
  const double fair = static_cast<double>(expected().stats.nodes) / 3;
  for (std::uint64_t index = 1; index <= 3; ++index) {
    EXPECT_NEAR(static_cast<double>(count(tree, Shard{index, 3}).stats.nodes), fair, fair / 5);
  }
}

TEST(Scheduling, ShardsDivideATreeBelowALongChain) {
  for (std::uint64_t index = 1; index <= 4; ++index) {
    const auto part = count(Lopsided{{2, 50'010}, 50'000}, Shard{index, 4}).value;
    EXPECT_NEAR(static_cast<double>(part), 256, 30);
  }
}

TEST(Scheduling, CuttingShardsKeepsToTheLimits) {
  const Words endless{unlimited, 2};
  auto range = solutions(endless, Shard{1, Shard::most}, Limits{.time = Seconds(0.05)});
  EXPECT_TRUE(all(range).empty());
  EXPECT_EQ(range.status(), Status::timeLimit);
  EXPECT_EQ(range.remaining(), Snapshot{});

  StopSource stop;
  stop.request_stop();
  auto stopped = solutions(Words{}, Shard{1, 2}, stop.get_token());
  EXPECT_TRUE(all(stopped).empty());
  EXPECT_EQ(all(solutions(Words{}, stopped.remaining())), all(solutions(Words{}, Shard{1, 2})));
  EXPECT_THROW(count(Words{}, stopped.remaining(), Shard{2, 2}), std::invalid_argument);
}

TEST(Scheduling, ChoicesThatDependOnHistoryAreAnErrorWherePathsAreReplayed) {
  struct Learner : Words {
    std::uint64_t applied = 0;
    std::array<std::uint64_t, 3> choices() const {
      return {applied % 3, (applied + 1) % 3, (applied + 2) % 3};
    }
    void apply(std::uint64_t digit) {
      applied += 1 + digit;
      word.push_back(digit);
    }
  };
  const Learner learner{{3, 12}};
  EXPECT_EQ(count(learner, Threads{1}).value, 531441U);
  EXPECT_NE(errorOf([&] { count(learner, Threads{2}); }).find("dependsOnHistory"),
            std::string::npos);
  EXPECT_THROW(count(learner, Shard{1, 2}), ModelError);

  struct Pointing : Words {
    std::array<std::uint64_t, 2> digits{4, 7};
    auto choices() const { return std::array{&digits.front(), &digits.back()}; }
    bool isSafe(const std::uint64_t* /*digit*/) const { return true; }
    void apply(const std::uint64_t* digit) { word.push_back(*digit); }
    void undo(const std::uint64_t* /*digit*/) { word.pop_back(); }
  };
  EXPECT_EQ(count(Pointing{{2, 16}}, Threads{2}).value, 65536U);
}

#ifdef CPU_COUNT
TEST(Scheduling, TheDefaultIsTheCoresThatTheProcessMayUse) {
  cpu_set_t former;
  cpu_set_t one;
  ASSERT_EQ(sched_getaffinity(0, sizeof former, &former), 0);
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
  EXPECT_EQ(Threads{}.resolved(), 1U);
  sched_setaffinity(0, sizeof former, &former);
  EXPECT_EQ(Threads{}.resolved(), static_cast<std::size_t>(CPU_COUNT(&former)));
}
#endif

TEST(Scheduling, ProgressMeasuresTheShareDone) {
  std::vector<Progress> reports;
  const OnProgress keep{[&](const Progress& progress) { reports.push_back(progress); }, Seconds(0)};
  count(Words{10, 5}, Limits{.solutions = 25'000}, keep);
  EXPECT_NEAR(*reports.back().share, 0.25, 1e-6);
  EXPECT_EQ(reports.back().solutions, 25'000U);
  EXPECT_NEAR(*reports.back().timeLeft / reports.back().elapsed, 3, 1e-3);
  count(Words{10, 5}, Threads{2}, keep);
  EXPECT_EQ(reports.back().share, 1);
}

/// Stands for memory that runs out while a worker's thread files its report.
struct BatchOfOneThread {
  BatchOfOneThread() = default;
  // NOLINTNEXTLINE(performance-noexcept-move-constructor,bugprone-exception-escape)
  BatchOfOneThread(BatchOfOneThread&& other) : isFull(other.isFull) {
    if (isFull && std::this_thread::get_id() != owner) throw std::bad_alloc();
  }
  BatchOfOneThread& operator=(BatchOfOneThread&&) = default;

  bool isFull = false;
  static inline const std::thread::id owner = std::this_thread::get_id();
};

TEST(Scheduling, AFailureOfTheBookkeepingReachesTheCallerAndIsNotSaved) {
  using Report = scheduling::Report<BatchOfOneThread>;
  const auto takeOneChoice = [](const scheduling::Task& task, Report& report) {
    report.batch.isFull = true;
    report.position = {task.interval.from.empty() ? 1 : task.interval.from[0] + 1};
  };
  scheduling::Scheduler<BatchOfOneThread> scheduler(
      {.counting = true, .workers = 2}, [&](std::size_t /*index*/) { return takeOneChoice; });
  EXPECT_THROW(scheduler.next(), std::bad_alloc);
  EXPECT_EQ(scheduler.status(), Status::failed);
  EXPECT_THROW(scheduler.snapshot(), std::bad_alloc);
}

template <class P, class... Options>
concept Countable = requires(P model, Options... options) { count(model, options...); };
using Seen = decltype(skipSeen(Words{}, &Words::state));
static_assert(Countable<Seen, Limits>);
static_assert(!Countable<Seen, Threads> && !Countable<Seen, Shard> && !Countable<Seen, Snapshot>);
static_assert(!Countable<Words, Threads, detail::NoObserver>);

template <class Option>
concept Optimizable = requires(Option option) { best(Words{}, minimize(&Words::length), option); };
static_assert(Optimizable<Threads> && !Optimizable<Shard> && !Optimizable<OnSave>);

}  // namespace scheduler_test
