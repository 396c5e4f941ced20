// Exact cover through the builder: the twelve pentominoes in a rectangle, drawn as a picture.

#include "pentominoes.hpp"

#include <backtrack/cli.hpp>
#include <backtrack/problems/exact_cover.hpp>

/// Exact cover, with a drawing of its own.
struct Pentominoes : backtrack::ExactCover {
  explicit Pentominoes(int height) : ExactCover(tiling(height, 60 / height)), width(60 / height) {}

  backtrack::Picture draw() const {
    backtrack::Picture picture{.columns = width,
                               .cells = std::vector<backtrack::Picture::Cell>(60),
                               .trackers = {{.first = 1}}};
    for (const auto chosen : state()) {
      const auto option = instance().option(chosen);
      const auto piece = option[0].item;
      for (const auto cell : option.subspan(1)) {
        picture.cells[cell.item] = {.text = instance().name(piece), .region = piece};
      }
    }
    return picture;
  }

  std::size_t width;
};

int main(int argc, char** argv) {
  int height = 0;
  backtrack::cli::Command command("pentominoes",
                                  "Tiles a rectangle of 60 cells with the twelve pentominoes.");
  command.argument("HEIGHT", height, "3, 4, 5 or 6", {3, 6})
      .example("6 --limit 4 --format svg", "four pictures");
  return command.run(argc, argv, [&] { return Pentominoes(height); });
}
