// A program of its own, because it replaces the global operator new.

#include <gtest/gtest.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <backtrack/csp.hpp>
#include <backtrack/problems/queens.hpp>
#include <cstdlib>
#include <new>

namespace {

std::size_t allocations = 0;

/// The store's stacks grow by realloc, which only the C library can count.
std::size_t bytesInUse() {
#ifdef __GLIBC__
  return mallinfo2().uordblks + mallinfo2().hblkhd;
#else
  return 0;
#endif
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

TEST(Allocation, NothingIsAllocatedOnceTheSearchHasBeenAtItsFullDepth) {
  auto range = backtrack::solutions(backtrack::Queens{9});
  auto at = range.begin();
  ASSERT_FALSE(at == range.end());
  const std::size_t before = allocations;
  int seen = 0;
  for (; at != range.end(); ++at) ++seen;
  EXPECT_EQ(allocations, before);
  EXPECT_GT(before, 0U);
  EXPECT_EQ(seen, 352);
}

TEST(Allocation, ConstraintsAllocateNothingAtANode) {
  namespace csp = backtrack::csp;
  csp::Model model;
  const auto x = model.vars(6, 0, 5);
  const auto y = model.vars(6, 0, 5);
  const csp::Var huge = model.var(-1'000'000, 1'000'000);
  model.require(csp::circuit(x) && csp::inverse(x, y));
  model.require(csp::allDifferent(x, csp::Strength::domain) &&
                csp::allDifferent(y, csp::Strength::bounds));
  model.require(huge == 1000 * x[0] * x[1] + csp::element(y, x[2]) + csp::max(x) % 7 &&
                huge != 2008);
  model.require(csp::table({x[0], x[1]}, {{1, 2}, {2, 3}, {3, 0}, {5, 4}}) &&
                (x[2] < x[3] || x[4] == 0 || y[1] > 1));
  model.require(
      csp::regular({x[5] > 2, x[4] > 2}, {2, 0, {{0, 0, 0}, {0, 1, 1}, {1, 0, 0}}, {0, 1}}));
  model.require(
      csp::satisfies({x[2], x[3]}, [](std::span<const int> v) { return v[0] + v[1] != 4; }));

  csp::Problem problem = model.problem();
  const auto count = [&](const auto& self) -> int {
    int found = problem.isSolution() && problem.state()[x[0]] > 0 ? 1 : 0;
    for (const auto& choice : problem.choices()) {
      if (problem.apply(choice)) found += self(self);
      problem.undo(choice);
    }
    return found;
  };
  const std::size_t before = allocations;
  const std::size_t bytesBefore = bytesInUse();
  const int found = count(count);
  EXPECT_EQ(bytesInUse(), bytesBefore);
  EXPECT_EQ(allocations, before);
  EXPECT_GT(found, 3);
}
