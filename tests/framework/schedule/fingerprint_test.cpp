#include <gmock/gmock.h>

#include "support/trees.hpp"

namespace fingerprint_test {

using namespace backtrack;
using namespace support;
using scheduling::mayBeOneTree;

enum class Edit { none, lastRow, laterBranch, diagonal, solution, apply, reversed };

/// N-Queens, with the edits that its author might make.
struct Board {
  int n = 12;
  Edit edit = Edit::none;
  std::vector<int> columns{};

  const auto& state() const { return columns; }
  auto choices() const {
    const auto column = [this](int place) {
      return edit == Edit::reversed ? n - 1 - place : place;
    };
    return std::views::iota(0, n) | std::views::transform(column);
  }
  bool isSafe(int column) const {
    const int row = static_cast<int>(columns.size());
    if (edit == Edit::lastRow && row == n - 1 && column == 3) return false;
    if (edit == Edit::laterBranch && row == 1 && columns[0] == 7 && column == 4) return false;
    for (int above = 0; above < row; ++above) {
      const bool inReach = edit != Edit::diagonal || row - above < 9;
      if (columns[above] == column) return false;
      if (inReach && std::abs(columns[above] - column) == row - above) return false;
    }
    return true;
  }
  bool apply(int column) {
    columns.push_back(column);
    return edit != Edit::apply || columns.size() != 8 || column != 5;
  }
  void undo(int /*column*/) { columns.pop_back(); }
  bool isSolution() const {
    return std::ssize(columns) == n && (edit != Edit::solution || columns[0] < columns.back());
  }
};

/// Exactly that many digests, whatever the machine's speed.
template <class P>
Fingerprint firstDigests(const P& model, std::size_t digests) {
  return scheduling::fingerprintOf(model, {}, digests, Seconds(-1)).value;
}

// Checkpoints hold these values. If one changes, mend the program and not the test.
TEST(Fingerprint, NeverChanges) {
  EXPECT_EQ(firstDigests(Words{}, 99),
            (Fingerprint{0, 16226697141984680999U, 11992420208706389279U}));
  EXPECT_EQ(firstDigests(RandomTree<true>{3}, 99).back(), 3139086645315054547U);
  EXPECT_EQ(firstDigests(depthLimited(shuffled(Words{}, 1), 2), 2),
            (Fingerprint{15549969042648332857U, 13508142169843324830U}));
  const Fingerprint whole = firstDigests(Words{3, 20}, 99);
  EXPECT_EQ(whole.size(), 15U);
  EXPECT_EQ(whole.back(), 15281623963402689438U);
  EXPECT_EQ(firstDigests(Board{}, 9).back(), 12722527607139162170U);
}

TEST(Fingerprint, TellsUsualEditsApart) {
  const Fingerprint original = firstDigests(Board{}, 11);
  EXPECT_TRUE(mayBeOneTree(original, firstDigests(Board{}, 5)));
  for (const Edit edit : {Edit::lastRow, Edit::laterBranch, Edit::diagonal, Edit::solution,
                          Edit::apply, Edit::reversed}) {
    EXPECT_FALSE(mayBeOneTree(original, firstDigests(Board{12, edit}, 11)))
        << static_cast<int>(edit);
  }
}

TEST(Fingerprint, IgnoresHowATreeIsWritten) {
  struct Counting : Words {
    std::optional<std::uint64_t> countBelow() const { return 1U << (length - word.size()); }
  };
  EXPECT_EQ(firstDigests(Counting{{2, 12}}, 8), firstDigests(Words{2, 12}, 8));
  EXPECT_EQ(firstDigests(checked(copied(Words{2, 12})), 6), firstDigests(Words{2, 12}, 6));

  struct Failing : Barren {
    bool apply(std::uint64_t digit) {
      Barren::apply(digit);
      return word.size() < length;
    }
  };
  EXPECT_EQ(firstDigests(Failing{}, 8), firstDigests(Barren{}, 8));
}

struct Digesting : Words {
  std::uint64_t data = 0;
  std::uint64_t treeDigest() const { return data; }
};

TEST(Fingerprint, HoldsTheModelsOwnDigestAndWhatAdaptorsChange) {
  const auto differ = [](const auto& one, const auto& other) {
    return !mayBeOneTree(firstDigests(one, 8), firstDigests(other, 8));
  };
  const Digesting one{{3, 200}, 1};
  const Digesting other{{3, 200}, 2};
  EXPECT_TRUE(differ(one, other));
  EXPECT_TRUE(differ(shuffled(one, 1), shuffled(other, 1)));
  EXPECT_TRUE(differ(shuffled(one, 1), shuffled(one, 2)));
  EXPECT_TRUE(differ(one, ordered(one, std::negate<>())));
  EXPECT_TRUE(differ(depthLimited(one, 150), depthLimited(one, 151)));
  EXPECT_FALSE(differ(one, copied(one)));
}

TEST(Fingerprint, LooksAtFewNodesOnceItsTimeIsUp) {
  int applied = 0;
  EXPECT_EQ(firstDigests(Words{1, 1'000'000, [&](const Path& /*word*/) { ++applied; }}, 2).size(),
            2U);
  EXPECT_LE(applied, 8);
  EXPECT_EQ(scheduling::fingerprintOf(Barren{}, {.time = Seconds(0)}).status, Status::timeLimit);
}

TEST(Fingerprint, ASnapshotThatHasOneRefusesAnotherModel) {
  Snapshot saved{.fingerprint = firstDigests(Board{8}, 99)};
  const OnSave keep{[&](const Snapshot& now) { saved = now; }};
  count(Board{8}, Snapshot(saved), keep, Limits{.nodes = 1500});
  EXPECT_THAT(errorOf([&] {
                count(Board{8, Edit::solution}, saved);
              }),
              testing::HasSubstr("the model has changed"));
  EXPECT_THROW(solutions(Board{8, Edit::lastRow}, saved), std::invalid_argument);
  EXPECT_EQ(count(Board{8}, saved, Threads{2}).value, 92U);
}

}  // namespace fingerprint_test
