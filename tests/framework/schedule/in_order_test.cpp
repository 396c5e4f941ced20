#include <backtrack/scheduling/in_order.hpp>

#include <gtest/gtest.h>

#include "support/trees.hpp"

namespace in_order_test {

/// Chunk i gives the numbers 3i to 3i + 2, and every fifth flushes after each.
struct Numbering {
  struct Chunk {
    int index = 0;
    std::vector<int> numbers;
  };

  bool fill(Chunk& chunk) { return (chunk.index = filled++) < 500; }

  void work(Chunk& chunk, auto flush) const {
    if (chunk.index == failsAt) throw std::runtime_error("from a chunk");
    for (int part = 0; part < 3; ++part) {
      chunk.numbers.push_back(3 * chunk.index + part);
      if (chunk.index % 5 == 0 && !flush()) return;
    }
  }

  bool deliver(Chunk& chunk) {
    support::append(delivered, std::exchange(chunk.numbers, {}));
    return delivered.size() < wanted;
  }

  void cancel() { cancelled = true; }

  std::size_t wanted = 9999;
  int failsAt = -1;
  int filled = 0;
  bool cancelled = false;
  std::vector<int> delivered{};
};

TEST(InOrder, DeliversInOrderStopsWhenToldAndPassesOnExceptions) {
  using backtrack::scheduling::InOrder;
  for (const std::size_t threads : {1, 2, 8, 64}) {
    Numbering whole;
    InOrder(whole, threads).run();
    EXPECT_EQ(whole.delivered, support::all(std::views::iota(0, 1500)));

    Numbering part{.wanted = 99};
    InOrder(part, threads).run();
    EXPECT_EQ(part.delivered, support::all(std::views::iota(0, 99)));
    EXPECT_TRUE(part.cancelled);

    Numbering failing{.failsAt = 77};
    EXPECT_EQ(support::errorOf([&] { InOrder(failing, threads).run(); }), "from a chunk");
  }
}

}  // namespace in_order_test
