#include <gmock/gmock.h>

#include <memory>
#include <set>
#include <span>

#include "support/trees.hpp"

namespace checked_test {

using namespace backtrack;
using namespace support;

template <class P>
void expectMistake(P model, const std::string& words, const Path& path) {
  try {
    count(checked(std::move(model)));
    ADD_FAILURE() << "missed: " << words;
  } catch (const ModelError& error) {
    EXPECT_THAT(error.what(), testing::HasSubstr(words));
    EXPECT_THAT(error.what(), testing::HasSubstr(toString(path)));
    EXPECT_EQ(error.path(), path);
  }
}

TEST(Checked, ASoundModelKeepsItsTree) {
  const RandomTree<true> tree{3};
  EXPECT_EQ(all(solutions(checked(tree))), byRecursion(tree).solutions);
  EXPECT_EQ(count(checked(shuffled(tree, 1))), count(shuffled(checked(tree), 1)));
}

TEST(Checked, AnUndoThatLeavesTheState) {
  struct Forgetful : Words {
    void undo(std::uint64_t digit) {
      if (digit == 0) word.pop_back();
    }
  };
  expectMistake(Forgetful{}, "undo does not restore state()", {0, 0, 1});
}

struct Leaky : Words {
  int applied = 0;
  void apply(std::uint64_t digit) {
    ++applied;
    word.push_back(digit);
  }
};

struct DeclaresHistory {
  static constexpr bool dependsOnHistory = true;
};

TEST(Checked, AnUndoThatLeavesATracker) {
  struct Tracked : Leaky {
    bool isSafe(std::uint64_t /*digit*/) const { return applied < 3; }
  };
  expectMistake(Tracked{}, "isSafe() differs after undo", {0, 0, 0});
}

TEST(Checked, ChoicesThatDifferAfterAnUndo) {
  struct Drifting : Leaky {
    auto choices() const { return std::views::iota(0, applied < 3 ? 2 : 1); }
  };
  expectMistake(Drifting{}, "choices() differs after undo", {0, 0, 0});
}

TEST(Checked, AnUndoWhoseOmissionShowsOnlyDeeperDown) {
  struct Dice : Leaky {
    auto choices() const { return std::views::iota(0, word.size() < 2 ? 2 : 0); }
    bool isSolution() const { return word.size() == 2 && applied == 2; }
  };
  expectMistake(Dice{}, "an earlier undo left something behind, which changes isSolution", {0, 1});
}

TEST(Checked, ChoicesMayPointIntoTheModel) {
  struct Pointing : Words {
    std::vector<std::uint64_t> digits{4, 7};
    auto choices() const { return std::array{&digits.front(), &digits.back()}; }
    bool isSafe(const std::uint64_t* /*digit*/) const { return true; }
    void apply(const std::uint64_t* digit) { word.push_back(*digit); }
    void undo(const std::uint64_t* /*digit*/) { word.pop_back(); }
  };
  EXPECT_EQ(count(checked(Pointing{})), 8U);
}

TEST(Checked, AChoiceOfferedTwice) {
  struct Repeating : Words {
    auto choices() const { return std::array{0, 1, word == Path{1} ? 1 : 2}; }
  };
  expectMistake(Repeating{}, "offers 1 twice", {1});
  EXPECT_THROW(count(checked(shuffled(Repeating{}, 1))), ModelError);
}

TEST(Checked, ARangeThatDeeperLevelsOverwrite) {
  struct Scratch : Words {
    mutable std::array<std::size_t, 2> buffer{};
    std::span<const std::size_t> choices() const {
      buffer = {word.size(), word.size() + 10};
      return buffer;
    }
  };
  expectMistake(Scratch{}, "deeper levels overwrite", {0, 0});
}

TEST(Checked, AContainerOfChoicesThatApplyErasesFrom) {
  struct Erasing : Words {
    std::set<int> unused{1, 2, 3};
    const std::set<int>& choices() const { return unused; }
    void apply(int item) { unused.erase(item); }
    void undo(int item) { unused.insert(item); }
  };
  EXPECT_THAT(errorOf([] { count(checked(Erasing{})); }), testing::HasSubstr("return a copy"));
}

TEST(Checked, ACopyThatSharesState) {
  struct Sharing : Words {
    std::shared_ptr<Path> shared = std::make_shared<Path>();
    const Path& state() const { return *shared; }
    void apply(std::uint64_t digit) { shared->push_back(digit); }
    void undo(std::uint64_t /*digit*/) { shared->pop_back(); }
  };
  expectMistake(Sharing{}, "shares state", {0});
}

TEST(Checked, AWrongCountBelow) {
  struct Right : Words {
    std::optional<std::uint64_t> countBelow() const { return 1U << (length - word.size()); }
  };
  struct Wrong : Words {
    std::optional<std::uint64_t> countBelow() const {
      return word == Path{1, 0} ? std::optional(3) : std::nullopt;
    }
  };
  EXPECT_EQ(count(checked(Right{})), 8U);
  expectMistake(Wrong{}, "countBelow() gives 3, but its children hold 2", {1, 0});
}

TEST(Checked, TheNulOfAStringLiteral) {
  struct Brackets : Words {
    const auto& choices() const { return "()"; }
  };
  expectMistake(Brackets{}, "NUL", {});
  struct Bits : Words {
    auto choices() const { return std::array<char, 2>{'x', 0}; }
  };
  EXPECT_EQ(count(checked(Bits{})), 8U);
}

TEST(Checked, ATreeWithoutEnd) {
  EXPECT_THAT(errorOf([] {
                count(checked(Words{1, 51}, 50));
              }),
              testing::HasSubstr("no base case"));
  EXPECT_EQ(count(checked(Words{1, 50}, 50)), 1U);
  struct Chain {
    int state() const { return 0; }
    auto choices() const { return std::array{0}; }
    bool isSafe(int /*step*/) const { return true; }
    bool isSolution() const { return false; }
    void apply(int /*step*/) {}
    void undo(int /*step*/) {}
  };
  EXPECT_THAT(errorOf([] { count(checked(Chain{})); }), testing::HasSubstr("over 10000 levels"));
  expectMistake(Words{unlimited}, "has no end", {});
}

TEST(Checked, AModelThatDeclaresItsHistoryMayChangeItsChoices) {
  struct Rotating : Leaky {
    std::array<int, 2> choices() const { return {applied * 2, applied * 2 + 1}; }
  };
  struct Declared : Rotating, DeclaresHistory {};
  EXPECT_EQ(all(solutions(checked(Declared{}))), all(solutions(Declared{})));
  EXPECT_THROW(count(checked(Rotating{})), ModelError);
}

}  // namespace checked_test
