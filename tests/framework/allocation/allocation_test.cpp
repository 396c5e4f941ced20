// A program of its own, because it replaces the global operator new.

#include <gtest/gtest.h>

#include <backtrack/problems/queens.hpp>
#include <cstdlib>
#include <new>

namespace {
std::size_t allocations = 0;
}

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
