// Checkpoints of the shipped models hold these digests. If one changes, mend the model.

#include <backtrack/problems/exact_cover.hpp>
#include <backtrack/problems/exact_cover/text.hpp>
#include <backtrack/problems/permutations.hpp>
#include <backtrack/problems/queens/fast_count.hpp>
#include <backtrack/problems/queens/fast_list.hpp>
#include <backtrack/problems/queens/mirror.hpp>
#include <backtrack/problems/queens/restricted.hpp>
#include <backtrack/problems/sudoku.hpp>
#include <backtrack/problems/sudoku/fast.hpp>
#include <backtrack/problems/sudoku/text.hpp>
#include <backtrack/problems/sudoku/textbook.hpp>
#include <sstream>

#include "support/targets.hpp"

namespace fingerprints_test {

using namespace backtrack;

template <class P>
std::uint64_t digestOf(const P& model) {
  return scheduling::fingerprintOf(model, {}, 10, Seconds(-1)).value.back();
}

TEST(Fingerprints, OfQueensAndPermutationsNeverChange) {
  using namespace queens;
  support::onEveryTarget([] {
    EXPECT_EQ(digestOf(WeightedCount(16, {})), 18438431764749186996U);
    EXPECT_EQ(digestOf(FastQueens(13)), 8729157075099221508U);
  });
  EXPECT_EQ(digestOf(Mirrored(11)), 3865679212472174118U);
  EXPECT_EQ(digestOf(Restricted<BitmaskTracker>(11, {})), 3097880340848110036U);
  EXPECT_EQ(digestOf(Restricted<ArrayTracker>(11, {})), 112306427211937762U);
  EXPECT_EQ(digestOf(Restricted<SetTracker>(11, {})), digestOf(Restricted<BoardTracker>(11, {})));
  EXPECT_EQ(digestOf(Permutations(std::vector{1, 2, 1, 3, 4, 5, 6, 7, 8, 9})),
            5616212112373962676U);
}

TEST(Fingerprints, OfSudokuNeverChange) {
  const sudoku::Grid grid = sudoku::parse("123456789" + std::string(72, '.'));
  support::onEveryTarget([&] { EXPECT_EQ(digestOf(FastSudoku(grid)), 5782472931514011460U); });
  EXPECT_EQ(digestOf(Sudoku(grid)), 14982978915121341026U);
  EXPECT_EQ(digestOf(TextbookSudoku(grid)), 14057477923358830650U);
}

TEST(Fingerprints, OfACoverAreTheSameInEveryRepresentation) {
  std::stringstream dominoes;
  for (int cell = 0; cell < 64; ++cell) dominoes << 'c' << cell << ' ';
  for (int cell = 0; cell < 64; ++cell) {
    if (cell % 8 < 7) dominoes << "\nc" << cell << " c" << cell + 1;
    if (cell / 8 < 7) dominoes << "\nc" << cell << " c" << cell + 8;
  }
  const cover::Instance instance = cover::read(dominoes);
  support::onEveryTarget([&] {
    using enum cover::Representation;
    for (const auto representation : {automatic, lanes, bitsets, sparseSets}) {
      EXPECT_EQ(digestOf(ExactCover(instance, representation)), 6313281081123979281U);
    }
  });
}

}  // namespace fingerprints_test
