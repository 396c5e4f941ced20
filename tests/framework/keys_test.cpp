// Keys that could pass for another kind of key.

#include <gtest/gtest.h>

#include "support/trees.hpp"

namespace keys_test {

using namespace backtrack;
using namespace support;

TEST(Keys, AStructThatIteratesOnlySomeOfItsMembersIsComparedWhole) {
  struct Ordered {
    std::array<int, 1> cells;
    std::size_t length;
    [[nodiscard]] auto begin() const { return cells.begin(); }
    [[nodiscard]] auto end() const { return cells.end(); }
    bool operator<(const Ordered& other) const { return length < other.length; }
  };
  const auto key = [](const Path& word) { return Ordered{{0}, word.size()}; };
  EXPECT_TRUE(first(skipSeen(Words{}, key)));
  EXPECT_EQ(tabulate(Words{}, key).count(), 8U);
  EXPECT_EQ(
      shortest(Words{}, [&](const Path& word) { return std::pair(key(word), 1); }).value->cost, 3U);
}

struct Text : Words {
  std::string letters = "...";
  void apply(std::uint64_t digit) {
    letters[word.size()] = 'x';
    word.push_back(digit);
  }
  void undo(std::uint64_t /*digit*/) {
    word.pop_back();
    letters[word.size()] = '.';
  }
};

TEST(Keys, AViewInsideAStructIsCaught) {
  struct Key {
    std::string_view letters;
    int padding = 0;
    bool operator<(const Key& other) const { return letters < other.letters; }
  };
  const auto key = [](const Text& model) { return Key{model.letters}; };
  EXPECT_THROW(shortest(Text{}, key), ModelError);
  EXPECT_THROW(tabulate(Text{}, key), ModelError);
  EXPECT_THROW(first(checked(skipSeen(Text{}, key))), ModelError);

  struct Unique : Text {
    std::unique_ptr<int> only{};
  };
  EXPECT_THROW(shortest(Unique{}, [](const Unique& model) { return model.letters.data(); }),
               ModelError);
}

TEST(Keys, ANanIsAnError) {
  const auto key = [](const Path& /*word*/) {
    return std::pair(1, std::numeric_limits<double>::quiet_NaN());
  };
  EXPECT_EQ(errorOf([&] { first(skipSeen(Words{}, key)); }), "a key is NaN");
  EXPECT_EQ(errorOf([&] { shortest(Words{}, key); }), "a key is NaN");
}

struct FewOnes : Adaptor<Words> {
  std::uint64_t ones = 0;
  bool apply(std::uint64_t digit) { return Adaptor::apply(digit), (ones += digit) <= 2; }
  void undo(std::uint64_t digit) { Adaptor::undo(digit), ones -= digit; }
};

TEST(Keys, AKeyMayReadTheStateOfAnAdaptor) {
  const auto key = [](const FewOnes& model) { return std::pair(model.state().size(), model.ones); };
  const auto model = shuffled(FewOnes{Words{2, 9}}, 1);
  EXPECT_EQ(tabulate(model, key).count(), 1U + 9 + 36);
  const std::vector<std::uint64_t> choices = shortest(model, key).value->choices;
  EXPECT_EQ(choices.size(), 9U);
  EXPECT_EQ(best(model, maximize(&FewOnes::ones)).cost, 2U);
}

}  // namespace keys_test
