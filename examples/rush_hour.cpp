// Breadth-first search: the fewest moves that solve a Rush Hour board.

#include "rush_hour.hpp"

#include <backtrack/cli.hpp>

int main(int argc, char** argv) {
  std::string board;
  backtrack::cli::Command command(
      "rush_hour", "Prints the fewest moves that free the red car. B+2 is two right, or down.");
  command.argument("BOARD", board, "36 letters, row by row: A the red car, o empty, x a wall")
      .example("GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo", "51 moves, the most without walls")
      .uses(backtrack::cli::Uses::shortest);
  return command.run(argc, argv, [&](backtrack::cli::Run& run) {
    return run.shortest(RushHour(board), &RushHour::key);
  });
}
