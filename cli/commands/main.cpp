#include <algorithm>
#include <array>
#include <string_view>

#include "commands.hpp"

namespace backtrack::cli::detail {
namespace {

struct Subcommand {
  std::string_view name;
  int (*run)(int argc, const char* const* argv);
};

constexpr std::array subcommands{
    Subcommand{"queens", queensCommand}, Subcommand{"sudoku", sudokuCommand},
    Subcommand{"permutations", permutationsCommand}, Subcommand{"cover", coverCommand},
    Subcommand{"merge", mergeCommand}};

constexpr const char* overview =
    R"(Solves puzzles by backtracking. `backtrack COMMAND --help` tells more about each command.

  queens N               place N queens so that none attacks another
  sudoku [FILE...]       solve, check or generate Sudoku
  permutations ITEM...   arrange items
  cover [FILE]           exact cover, in Knuth's text format
  merge FILE...          add up the checkpoints of a search's shards)";

int dispatch(int argc, const char* const* argv) {
  const std::string_view first = argc > 1 ? argv[1] : "";
  const auto* found = std::ranges::find(subcommands, first, &Subcommand::name);
  if (found != subcommands.end()) return found->run(argc - 1, argv + 1);

  std::string name;
  Command command("backtrack", overview);
  specOf(command).searches = false;
  command.argument("COMMAND", name, "one of those")
      .example("queens 8", "the 92 boards")
      .example("queens 17 --count", "only their number")
      .example("sudoku puzzles.txt --check", "whether each puzzle has one solution");
  return command.run(std::min(argc, 2), argv, [&](Run& /*run*/) -> int {
    fail("unknown command '", name, "'; see --help");
  });
}

}  // namespace
}  // namespace backtrack::cli::detail

int main(int argc, char** argv) { return backtrack::cli::detail::dispatch(argc, argv); }
