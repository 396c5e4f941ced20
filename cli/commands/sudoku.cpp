#include <backtrack/problems/sudoku.hpp>
#include <backtrack/problems/sudoku/fast.hpp>

#include "sudoku_batch.hpp"

namespace backtrack::cli::detail {
namespace {

struct SudokuOptions {
  std::vector<std::string> files;
  bool all = false;
  bool check = false;
  std::optional<std::string> box;
  std::optional<std::string> alphabet;
  std::optional<std::uint64_t> generate;
};

sudoku::ReadOptions readOptionsOf(const SudokuOptions& options) {
  sudoku::ReadOptions read{.alphabet = options.alphabet.value_or("")};
  if (options.alphabet && read.alphabet.empty()) fail("--alphabet cannot be empty");
  if (options.box) {
    const auto [rows, columns] = parsePair("--box", *options.box, 'x', "ROWSxCOLUMNS", {2, 12});
    read.box = {rows, columns};
  }
  return read;
}

std::string verdictOf(std::uint64_t solutions) {
  if (solutions == 0) return "none";
  return solutions == 1 ? "unique" : "multiple";
}

int generate(Session& session, const SudokuOptions& options) {
  session.refuse({"all", "check", "count", "limit", "max-nodes", "stats"}, "--generate");
  session.refuseWholeSearchOptions("--generate");
  if (!options.files.empty()) fail("--generate reads no puzzles");

  // Reading a blank grid checks the options, and lets the alphabet decide the size.
  const sudoku::ReadOptions read = readOptionsOf(options);
  const std::size_t usualSide = read.box.value_or(sudoku::Box{}).side();
  const std::size_t side = read.alphabet.empty() ? usualSide : read.alphabet.size();
  const sudoku::Box box = sudoku::parse(std::string(side * side, '.'), read).box;
  return generatePuzzles(
      session, *options.generate, box,
      read.alphabet.empty() ? sudoku::defaultNotation(box) : sudoku::Notation{read.alphabet});
}

template <Problem P>
int solveOne(Run& run, const sudoku::Entry& puzzle, const std::string& tree) {
  Session& session = sessionOf(run);
  const sudoku::Box box = puzzle.grid.box;
  identify(session, tree,
           {{"box", concat(box.rows, "x", box.columns)},
            {"cells", toText(std::vector<int>(puzzle.grid.cells.begin(), puzzle.grid.cells.end()))},
            {"alphabet", run.counting() ? "" : puzzle.notation.alphabet}});
  session.title = concat("Sudoku, ", box.side(), " by ", box.side());
  if (!session.given("shard")) session.printedWhenNone = placeholder(session.options, "none");
  return run.search(P(puzzle.grid), [&](std::string& out, const P& model) {
    appendGrid(out, run.format(), puzzle.grid, model.state(), puzzle.notation);
  });
}

int runSudoku(Run& run, const SudokuOptions& options) {
  Session& session = sessionOf(run);
  CommonOptions& common = session.options;
  if (options.generate) return generate(session, options);
  if (options.check) {
    session.refuse({"all", "count", "limit", "shard", "estimate"}, "--check");
    if (session.given("format") && common.format != "line") fail("--check prints one word a line");
    common.count = true;
    common.limit = 2;
    session.verdict = verdictOf;
  }
  if (!common.count && !options.all && !common.limit) common.limit = 1;

  PuzzleSource source(session, options.files, readOptionsOf(options));
  const bool needsOne = common.checkpoint || session.given("shard") || common.stepwise() ||
                        common.estimate || session.cluster;
  if (const auto puzzle = source.takeIfSingle(needsOne)) {
    if (puzzle->grid.box == sudoku::Box{} && !common.stepwise()) {
      return solveOne<FastSudoku>(run, *puzzle, "tuned 1");
    }
    return solveOne<Sudoku>(run, *puzzle, "plain 1");
  }
  if (needsOne && source.abandoned()) throw InputAbandoned{};
  session.refuseWholeSearchOptions("a batch of puzzles");
  session.refuse({"seed"}, "a batch of puzzles");
  return solveBatch(session, source);
}

}  // namespace

void appendGrid(std::string& out, const std::string& format, const sudoku::Grid& puzzle,
                const sudoku::Grid& grid, const sudoku::Notation& notation) {
  if (format == "line") return sudoku::appendLine(out, grid, notation);
  if (format == "grid") {
    sudoku::appendBoxed(out, grid, notation);
    return out.pop_back();
  }

  const auto symbol = [&](std::uint8_t value) {
    return notation.alphabet.empty() ? std::to_string(value)
                                     : notation.alphabet.substr(value - 1U, 1);
  };
  if (format == "svg") {
    Picture picture = sudoku::draw(puzzle, grid);
    for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
      if (grid.cells[cell] != 0) picture.cells[cell].text = symbol(grid.cells[cell]);
    }
    out += svgPanelOf(picture);
    return;
  }
  const std::size_t side = grid.box.side();
  appendJsonArray(out, std::views::iota(std::size_t{0}, side), [&](std::size_t row) {
    appendJsonArray(out, std::span(grid.cells).subspan(row * side, side), [&](std::uint8_t value) {
      appendJsonString(out, value == 0 ? "." : symbol(value));
    });
  });
  out += '\n';  // a long batch must not become one line past the reader's limit
}

std::string placeholder(const CommonOptions& options, const std::string& word) {
  if (options.count || options.format == "line" || options.format == "grid") return word;
  return options.format == "json" ? "null\n" : concat("<text x='200' y='200'>", word, "</text>\n");
}

int sudokuCommand(int argc, const char* const* argv) {
  SudokuOptions options;
  Command command = shippedCommand(
      "sudoku",
      "Prints one solution of each puzzle, from 4 by 4 to 25 by 25, in most ways of writing one.\n"
      "--count and --limit apply to each puzzle.");
  command
      .argument("FILE", options.files,
                "a file of puzzles, or a puzzle; absent or - for standard input")
      .flag("all", options.all, "list every solution")
      .flag("check", options.check, "print unique, multiple, none or invalid for each puzzle")
      .option("box", "RxC", options.box, "the rows and columns of a box, such as 2x3")
      .option("alphabet", "SYMBOLS", options.alphabet, "the symbols of the values, in order")
      .option("generate", "K", options.generate, "make K minimal puzzles, from --seed")
      .formats({"grid", "line", "json", "svg"})
      .example("puzzles.txt --format line", "a solution for each line")
      .example("1.....2..3.....4 --check", "a 4 by 4 given as the argument")
      .example("--generate 3 --seed 1", "three new puzzles");
  return command.run(argc, argv, [&](Run& run) { return runSudoku(run, options); });
}

}  // namespace backtrack::cli::detail
