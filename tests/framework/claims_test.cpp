// `optimal`, `exhausted` and "no solution" are true under any stack of adaptors, limits and
// schedulers.

#include <gtest/gtest.h>

#include <set>

#include "support/trees.hpp"

namespace claims_test {

using namespace backtrack;
using namespace support;
using Walk = std::vector<int>;

/// The walks from vertex 0 through a random graph without cycles. Walks of different lengths and
/// costs meet in one vertex, which is what depth limits and skipSeen can get wrong together.
template <bool Extends>
struct Graph {
  static constexpr bool solutionsExtend = Extends;

  std::uint64_t seed = 0;
  Walk walk{0};

  const Walk& state() const { return walk; }
  auto choices() const { return std::views::iota(walk.back() + 1, std::min(walk.back() + 5, 10)); }
  bool isSafe(int to) const { return Random::derive(seed, 16 * walk.back() + to) % 3 != 0; }
  bool isSolution() const { return Random::derive(seed, 500 + walk.back()) % 9 < walk.back() / 3U; }
  bool apply(int to) {
    walk.push_back(to);
    return Random::derive(seed, 900 + to) % 10 != 0;
  }
  void undo(int /*to*/) { walk.pop_back(); }
};

int lastOf(const Walk& walk) { return walk.back(); }

std::uint64_t costOf(const Walk& walk) {
  std::uint64_t cost = 0;
  for (std::size_t at = 1; at < walk.size(); ++at)
    cost += Random::derive(walk[at - 1], walk[at]) % 9;
  return cost;
}

/// Any stack of adaptors behind one type, so that a stack can be drawn at run time.
template <bool Extends, bool History, bool Limited>
class Stack {
 public:
  static constexpr bool solutionsExtend = Extends;
  static constexpr bool dependsOnHistory = History;
  static constexpr bool limitsDepth = Limited;

  template <class P>
  Stack(std::in_place_t /*tag*/, P model) : top_(std::make_unique<Layer<P>>(std::move(model))) {}
  Stack(const Stack& other) : top_(other.top_->copy()) {}
  Stack(Stack&&) noexcept = default;
  Stack& operator=(Stack other) noexcept {
    top_.swap(other.top_);
    return *this;
  }

  const Walk& state() const { return top_->state(); }
  Walk choices() const { return top_->choices(); }
  bool isSafe(int to) const { return top_->isSafe(to); }
  bool isSolution() const { return top_->isSolution(); }
  bool apply(int to) { return top_->apply(to); }
  void undo(int /*to*/) { top_->undo(); }
  bool hidSolutions() const { return top_->hidSolutions(); }
  void expectDepthLimit() { top_->expectDepthLimit(); }

 private:
  struct Top {
    virtual ~Top() = default;
    virtual std::unique_ptr<Top> copy() const = 0;
    virtual const Walk& state() const = 0;
    virtual Walk choices() const = 0;
    virtual bool isSafe(int to) const = 0;
    virtual bool isSolution() const = 0;
    virtual bool apply(int to) = 0;
    virtual void undo() = 0;
    virtual bool hidSolutions() const = 0;
    virtual void expectDepthLimit() = 0;
  };

  template <class P>
  struct Layer final : Top {
    explicit Layer(P wrapped) : model(std::move(wrapped)) {}
    std::unique_ptr<Top> copy() const override { return std::make_unique<Layer>(*this); }
    const Walk& state() const override { return model.state(); }
    Walk choices() const override {
      Walk offered;
      for (const auto& choice : model.choices()) offered.push_back(choice);
      return offered;
    }
    bool isSafe(int to) const override { return model.isSafe(find(to)); }
    bool isSolution() const override { return model.isSolution(); }
    bool apply(int to) override { return model.apply(applied.emplace_back(find(to))); }
    void undo() override {
      model.undo(applied.back());
      applied.pop_back();
    }
    bool hidSolutions() const override {
      if constexpr (MayHideSolutions<P>) return model.hidSolutions();
      return false;
    }
    void expectDepthLimit() override { model.expectDepthLimit(); }

    ChoiceOf<P> find(int to) const {
      for (const auto& choice : model.choices()) {
        if (innermost(choice) == to) return choice;
      }
      throw std::logic_error("no such choice");
    }

    Adaptor<P> model;
    std::vector<ChoiceOf<P>> applied;
  };

  std::unique_ptr<Top> top_;
};

/// The hooks that are types come from the adaptor itself, so one that drops them is caught.
template <class P>
auto stacked(P model) {
  return Stack<SolutionsExtend<P>, DependsOnHistory<P>, Adaptor<P>::limitsDepth>(std::in_place,
                                                                                 std::move(model));
}

struct Truth {
  std::vector<Walk> every;    // by brute force
  std::vector<Walk> allowed;  // by the depth limits
  bool limitsDepth = false;
  bool skips = false;
};

std::set<int> goalsOf(const std::vector<Walk>& walks) {
  std::set<int> goals;
  for (const Walk& walk : walks) goals.insert(walk.back());
  return goals;
}

void expectListing(const std::vector<Walk>& found, Status status, const Truth& truth) {
  EXPECT_TRUE(std::ranges::includes(truth.allowed, sorted(found)));
  if (status != Status::exhausted) return;
  EXPECT_EQ(goalsOf(found), goalsOf(truth.allowed));
  EXPECT_TRUE(truth.skips || found.size() == truth.allowed.size());
}

void expectBest(const Best<Walk, std::uint64_t>& found, const Truth& truth) {
  if (found.optimal) {
    EXPECT_EQ(found.cost, costOf(std::ranges::min(truth.every, {}, costOf)));
  }
  if (found.status != Status::exhausted) return;
  ASSERT_EQ(found.value.has_value(), !truth.allowed.empty());
  if (!found.value || truth.skips) return;
  EXPECT_EQ(found.cost, costOf(std::ranges::min(truth.allowed, {}, costOf)));
  EXPECT_TRUE(found.optimal || truth.limitsDepth);
}

template <Splittable P>
void expectScheduled(const P& model, const Limits& limits, Random& random, const Truth& truth) {
  const Threads threads{1 + random.below(3)};
  expectBest(best(model, minimize(costOf, costOf), limits, threads), truth);

  std::vector<Walk> found;
  const std::uint64_t shards = 1 + random.below(3);
  for (std::uint64_t index = 1; index <= shards; ++index) {
    Snapshot rest;
    for (Status status = Status::unfinished; status != Status::exhausted;) {
      auto page = solutions(model, limits, threads, Shard{index, shards}, rest);
      append(found, all(page));
      status = page.status();
      rest = page.remaining();
    }
  }
  expectListing(found, Status::exhausted, truth);
}

template <Problem P>
void expectClaims(const P& model, Random& random, const Truth& truth) {
  Limits limits;
  if (random.below(3) == 0) limits.nodes = 1 + random.below(40);
  if (random.below(4) == 0) limits.solutions = 1 + random.below(5);

  auto range = solutions(model, limits);
  const auto found = all(range);
  expectListing(found, range.status(), truth);
  const auto counted = count(model, limits);
  EXPECT_EQ(std::pair(counted.value, counted.status),
            std::pair(std::uint64_t{found.size()}, range.status()));
  expectBest(best(model, minimize(costOf, costOf), limits), truth);

  const auto nearest = shallowest(model, limits);
  if (nearest.value) {
    EXPECT_EQ(nearest.value->size(), std::ranges::min(truth.allowed, {}, std::ranges::size).size());
  }
  const auto restarted =
      firstWithRestarts([&](std::uint64_t /*seed*/) { return model; }, {.nodes = 4}, limits);
  for (const auto& result : {nearest, restarted}) {
    EXPECT_TRUE(result.status != Status::exhausted || truth.allowed.empty());
  }
  if constexpr (Splittable<P>) expectScheduled(model, limits, random, truth);
}

template <Problem P>
void stackAndCheck(P model, std::uint64_t layers, Random& random, Truth truth) {
  if (layers == 0) return expectClaims(model, random, truth);
  const auto goOn = [&](const char* name, auto wrapped) {
    SCOPED_TRACE(name);
    stackAndCheck(stacked(std::move(wrapped)), layers - 1, random, truth);
  };
  switch (random.below(8)) {
    case 0: return goOn("shuffled", shuffled(model, random.next()));
    case 1: return goOn("ordered", ordered(model, std::negate<int>()));
    case 2: return goOn("copied", copied(model));
    case 3: return goOn("checked", checked(model));
    case 4:
    case 5:
      truth.skips = true;
      return goOn("skipSeen", skipSeen(model, lastOf, random.below(2) == 0 ? 99 : random.below(6)));
    default:
      const std::size_t limit = 1 + random.below(4);
      std::erase_if(truth.allowed, [&](const Walk& walk) { return walk.size() > limit + 1; });
      truth.limitsDepth = true;
      return goOn("depthLimited", depthLimited(model, limit));
  }
}

template <bool Extends>
void checkSeeds() {
  for (std::uint64_t seed = 0; seed < 200 && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Graph<Extends> graph{random.next()};
    const auto every = sorted(byRecursion(graph).solutions);
    stackAndCheck(stacked(graph), random.below(4), random, {every, every});
  }
}

TEST(Claims, HoldUnderRandomAdaptorsLimitsAndSchedulers) {
  checkSeeds<false>();
  checkSeeds<true>();
}

}  // namespace claims_test
