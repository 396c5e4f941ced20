#include <gmock/gmock.h>

#include <backtrack/csp.hpp>

namespace rectangle_test {

namespace csp = backtrack::csp;
using backtrack::Picture;
using testing::ElementsAre;

template <std::ranges::input_range Variables>
std::vector<std::string> namesOf(const csp::Model& model, const Variables& variables) {
  std::vector<std::string> names;
  for (const csp::Var& x : variables) names.push_back(model.nameOf(x));
  return names;
}

TEST(Rectangle, GivesRowsColumnsBlocksAndNeighbours) {
  const csp::Rectangle<int> numbers(3, 4, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11});
  const auto listed = [](const auto& part) { return std::vector<int>(part.begin(), part.end()); };
  EXPECT_THAT(listed(numbers.row(1)), ElementsAre(4, 5, 6, 7));
  EXPECT_THAT(listed(numbers.column(3)), ElementsAre(3, 7, 11));
  EXPECT_THAT(listed(numbers.block({1, 2}, 5, 5)), ElementsAre(6, 7, 10, 11));
  EXPECT_THAT(listed(numbers.around({0, 0}, 1)), ElementsAre(0, 1, 4, 5));
  EXPECT_EQ((numbers.block({1, 2}, 2, 2)[{2, 3}]), 11);
  EXPECT_THAT(numbers.neighbours({0, 1}), ElementsAre(0, 2, 5));
  EXPECT_EQ(numbers.blocks(2, 2).size(), 6U);
  EXPECT_THAT(numbers.row(0).mapEdges(std::plus()), ElementsAre(1, 3, 5));
  EXPECT_THROW(numbers.row(3), std::out_of_range);
  EXPECT_THROW((numbers[{0, 4}]), std::out_of_range);
  EXPECT_THROW(csp::Rectangle<int>(2, 2, {1}), std::invalid_argument);
}

TEST(Rectangle, EdgesLieRoundCellsAndCorners) {
  csp::Model model;
  const csp::Edges sides(model, 1, 2, csp::Points::corners);
  EXPECT_THAT(namesOf(model, sides.round({0, 1})),
              ElementsAre("top of r1c2", "left of r1c2", "right of r1c2", "bottom of r1c2"));
  EXPECT_THAT(namesOf(model, sides.roundCorner({1, 1})),
              ElementsAre("left of r1c2", "bottom of r1c1", "bottom of r1c2"));
  const csp::Edges lines(model, 2, 2, csp::Points::centres, 2);
  EXPECT_THAT(namesOf(model, lines.round({1, 0})), ElementsAre("r1c1-r2c1", "r2c1-r2c2"));
  EXPECT_EQ(lines.roundCorner({1, 1}).size(), 4U);
  model.require(lines.leaving({1, 1}, csp::Place::up) ==
                2 + lines.leaving({1, 1}, csp::Place::down));
  EXPECT_THAT(model.problem().domain(lines.round({0, 1})[1]), ElementsAre(2));
}

TEST(Rectangle, TellsThePageItsShapeWhateverElseTheModelHas) {
  csp::Model model;
  model.var(0, 9, "spare");
  const csp::Rectangle cells(model, 2, 3, 1, 2);
  model.require(cells[{0, 0}] == 2);
  const csp::Problem root = model.problem();
  const Picture picture = root.draw();
  EXPECT_EQ(picture.columns, 3U);
  EXPECT_EQ(picture.cells[0].text + picture.cells[5].text, "2{1 2}");
  EXPECT_THAT(root.describe(csp::equalTo(cells[{1, 1}], 1)).cells, ElementsAre(4));
}

}  // namespace rectangle_test
