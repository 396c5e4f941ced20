#include <algorithm>
#include <map>

#include "commands.hpp"

namespace backtrack::commands {
namespace {

constexpr const char* overview =
    R"(Solves puzzles by backtracking. `backtrack COMMAND --help` tells more about each command.

  queens N               place N queens so that none attacks another
  sudoku [FILE...]       solve, check or generate Sudoku
  pencil GENRE [FILE]    Slitherlink, Masyu, Nurikabe and other pencil puzzles
  permutations ITEM...   arrange items
  cover [FILE]           exact cover, in Knuth's text format
  merge FILE...          add up the checkpoints of a search's shards)";

int mergeCommand(int argc, const char* const* argv) {
  std::vector<std::string> files;
  Command command("backtrack merge", "Prints the total of the shards of one search.");
  command.uses(Uses::print)
      .argument("FILE", files, "the finished checkpoint of each shard")
      .example("shard-*.json", "after runs with --shard I/N --checkpoint shard-I.json");
  return command.run(argc, argv, [&](Run& run) {
    if (files.empty()) refuse("FILE is missing; see --help");
    run.willOpen(files);
    return run.print([&] { return concat(cli::mergeShards<std::string>(files), "\n"); });
  });
}

int dispatch(int argc, const char* const* argv) {
  const std::map<std::string_view, int (*)(int, const char* const*)> commands{
      {"queens", queensCommand}, {"sudoku", sudokuCommand},
      {"pencil", pencilCommand}, {"permutations", permutationsCommand},
      {"cover", coverCommand},   {"merge", mergeCommand}};
  if (argc > 1 && commands.contains(argv[1])) return commands.at(argv[1])(argc - 1, argv + 1);

  std::string name;
  Command command("backtrack", overview);
  command.uses(Uses::nothing)
      .argument("COMMAND", name, "one of those")
      .example("queens 8", "the 92 boards")
      .example("queens 17 --count", "only their number")
      .example("sudoku puzzles.txt --check", "whether each puzzle has one solution");
  return command.run(std::min(argc, 2), argv, [&](Run& /*run*/) -> int {
    refuse("unknown command '", name, "'; see --help");
  });
}

}  // namespace
}  // namespace backtrack::commands

int main(int argc, char** argv) { return backtrack::commands::dispatch(argc, argv); }
