#include <backtrack/problems/sudoku.hpp>
#include <backtrack/problems/sudoku/fast.hpp>
#include <backtrack/problems/sudoku/generate.hpp>
#include <backtrack/problems/sudoku/learning.hpp>
#include <backtrack/problems/sudoku/textbook.hpp>

#include "learning_sudoku.hpp"
#include "shown_sudoku.hpp"
#include "sudoku_puzzle.hpp"
#include "sudoku_source.hpp"
#include "title.hpp"

namespace backtrack::commands {
namespace {

struct SudokuOptions {
  std::vector<std::string> files;
  bool all = false;
  bool check = false;
  std::string method = "fastest";
  std::optional<std::string> box;
  std::optional<std::string> alphabet;
  std::optional<std::string> field;
  std::optional<std::uint64_t> generate;
};

sudoku::ReadOptions readOptionsOf(const SudokuOptions& options) {
  sudoku::ReadOptions read{.alphabet = options.alphabet.value_or(""),
                           .field = options.field.value_or("")};
  if (options.field && read.field.empty()) refuse("--field cannot be empty");
  if (options.alphabet && read.alphabet.empty()) refuse("--alphabet cannot be empty");
  if (options.box) {
    const auto [rows, columns] =
        cli::parsePair("--box", *options.box, 'x', "ROWSxCOLUMNS", {2, 12});
    read.box = {rows, columns};
  }
  return read;
}

/// A solution of `puzzle`, or the puzzle itself, in one of the command's formats.
void appendGrid(std::string& out, const std::string& format, const sudoku::Entry& puzzle,
                const sudoku::Grid& grid) {
  const sudoku::Notation& notation = puzzle.notation;
  if (format == "line") return sudoku::appendLine(out, grid, notation);
  if (format == "grid") {
    sudoku::appendBoxed(out, grid, notation);
    return out.pop_back();
  }

  if (format == "svg") {
    Picture picture = sudoku::draw(puzzle.grid, grid);
    for (std::size_t cell = 0; cell < grid.cells.size() && !notation.alphabet.empty(); ++cell) {
      if (grid.cells[cell] != 0) picture.cells[cell].text = notation.alphabet[grid.cells[cell] - 1];
    }
    out += printing::svgPanel(picture);
  } else {
    sudoku::appendJson(out, grid, notation);
    out += '\n';  // a long batch must not become one line past the reader's limit
  }
}

/// What stands for a puzzle that is `invalid`, or has `none`.
std::string placeholder(const Run& run, const std::string& word) {
  if (run.format() == "json") return run.counting() ? "null" : "null\n";
  return run.format() == "svg" ? concat("<text x='200' y='200'>", word, "</text>\n") : word;
}

cli::SummaryLine summaryOf(Run& run, bool check) {
  return [&run, check,
          isShard = run.given("shard")](const Result<std::uint64_t>& count) -> std::string {
    static const std::array<std::string, 3> verdicts{"none", "unique", "multiple"};
    if (check) return verdicts.at(count.value);
    if (run.counting()) return concat(count.value);
    return count.value == 0 && count.status == Status::exhausted && !isShard
               ? placeholder(run, "none")
               : "";
  };
}

int generate(Run& run, const SudokuOptions& options) {
  if (!options.files.empty()) refuse("--generate reads no puzzles");
  // Reading a blank grid checks the options, and lets the alphabet decide the size.
  const sudoku::ReadOptions read = readOptionsOf(options);
  const std::size_t side =
      read.alphabet.empty() ? read.box.value_or(sudoku::Box{}).side() : read.alphabet.size();
  const sudoku::Box box = sudoku::parse(std::string(side * side, '.'), read).box;
  const auto notation =
      read.alphabet.empty() ? sudoku::defaultNotation(box) : sudoku::Notation{read.alphabet};

  const auto nextIndex = [&, made = std::uint64_t{0}](std::uint64_t& index) mutable {
    return (index = made++) < *options.generate;
  };
  const auto make = [&, seed = run.seed()](std::uint64_t index, cli::BatchAnswers& answers) {
    const sudoku::Entry puzzle{
        sudoku::generate(box, Random::derive(seed, index), answers.limits().stop), notation};
    if (puzzle.grid.cells.empty()) return;
    std::string text;
    appendGrid(text, run.format(), puzzle, puzzle.grid);
    answers.add(text);
  };
  return run.batch<std::uint64_t>(nextIndex, make, *options.generate);
}

/// The method that --method names, or else the fastest that suits the other options.
std::string methodOf(Run& run, const std::string& method) {
  if (method != "plain" && method != "propagate" && method != "fastest")
    refuse("--method must be one of plain, propagate, fastest, not '", method, "'");
  if (method != "fastest" || !run.options().stepwise()) return method;
  if (run.given("method")) refuse("--method fastest cannot be used with --trace or --tree");
  return "propagate";
}

template <Problem P>
int solveOne(Run& run, const sudoku::Entry& puzzle, P searched, const std::string& tree,
             const cli::SummaryLine& summary) {
  const sudoku::Box box = puzzle.grid.box;
  cli::Identity identity{{"box", concat(box.rows, "x", box.columns)},
                         {"cells", concat(puzzle.grid.cells)},
                         {"alphabet", run.counting() ? "" : puzzle.notation.alphabet}};
  if (!puzzle.grid.candidates.empty())
    identity["cells"] += " with candidates " + concat(puzzle.grid.candidates);
  run.identify(tree, identity);
  const auto print = [&](std::string& out, const P& model) {
    appendGrid(out, run.format(), puzzle, model.state());
  };
  return run.search(std::move(searched), print, summary);
}

bool isLarge(const sudoku::Grid& grid) { return grid.box.side() > sudoku::Box{}.side(); }

int solveSingle(Run& run, const sudoku::Entry& puzzle, const SudokuOptions& options,
                const std::string& method) {
  const sudoku::Grid& grid = puzzle.grid;
  const std::string& alphabet = puzzle.notation.alphabet;
  const cli::SummaryLine summary = summaryOf(run, options.check);
  run.title(concat(grid.box.side(), "×", grid.box.side(), " Sudoku --method ", method,
                   options.all ? " --all" : "", options.check ? " --check" : "",
                   run.given("count") ? " --count" : "", limitsText(run)));
  if (method == "plain")
    return solveOne(run, puzzle, TextbookSudoku(grid, alphabet), "textbook 1", summary);
  return method == "fastest" && grid.box == sudoku::Box{}
             ? solveOne(run, puzzle, FastSudoku(grid), "tuned 1", summary)
             : solveOne(run, puzzle, ShownSudoku(grid, alphabet), "plain 1", summary);
}

/// When learning comes in, and for how much of the work.
struct Learning {
  bool isAllowed = false;
  bool takesOver = false;  ///< For one or two solutions it does. For more, it helps the search.
  bool triesPlainFirst = false;

  bool suits(const sudoku::Grid& grid) const { return isAllowed && isLarge(grid); }
};

/// Whether a trial of the plain search ends without that many solutions, or all that there are.
bool getsNowhere(Run& run, const sudoku::Grid& grid, std::uint64_t solutions) {
  return isLarge(grid) && run.options().maxNodes.value_or(unlimited) > nodesBeforeLearning &&
         count(Sudoku(grid), Limits{solutions, nodesBeforeLearning}).status == Status::nodeLimit;
}

void sayIfLearningIsGivenUp(Run& run, const sudoku::Grid& grid) {
  const cli::CommonOptions& common = run.options();
  if ((common.checkpoint || common.shard) && getsNowhere(run, grid, 1)) {
    run.message(concat(common.shard ? "--shard" : "--checkpoint",
                       " keeps to the plain search; without it, learning may be far quicker"));
  }
}

int solveBatch(Run& run, PuzzleSource& source, const std::string& method, Learning learning,
               const cli::SummaryLine& summary) {
  const std::string& format = run.format();
  const bool isPlain = method == "plain";
  const bool isFastest = method == "fastest";
  const auto solve = [&](const Puzzle& puzzle, cli::BatchAnswers& answers) {
    if (!puzzle.fault.empty())
      return answers.fail(puzzle.fault, puzzle.holdsAPlace ? placeholder(run, "invalid") : "");
    const sudoku::Grid& grid = puzzle.entry.grid;
    const auto print = [&](std::string& out, const sudoku::Grid& solution) {
      appendGrid(out, format, puzzle.entry, solution);
    };
    if (isPlain) return answers.search(TextbookSudoku(grid), print, summary);
    if (isFastest && grid.box == sudoku::Box{})
      return answers.search(FastSudoku(grid), print, summary);
    if (!learning.suits(grid)) return answers.search(Sudoku(grid), print, summary);
    if (learning.triesPlainFirst &&
        answers.trySearch(Sudoku(grid), nodesBeforeLearning, print, summary))
      return;
    if (!learning.takesOver)
      return answers.search(LearningSudoku(grid, answers.limits()), print, summary);
    answers.list(sudoku::solveByLearning(grid, answers.limits()), print, summary);
  };
  return run.batch<Puzzle>([&](Puzzle& puzzle) { return source.next(puzzle); }, solve);
}

int answerQuestion(Run& run, const SudokuOptions& options) {
  PuzzleSource source(run, options.files, readOptionsOf(options));
  const auto single = source.takeIfSingle(true);
  if (!single)
    refuse(run.options().learning ? "--learning takes one puzzle"
                                  : "--candidates, --why and --hints take one puzzle");
  return run.solve(puzzleOf(*single));
}

int runSudoku(Run& run, const SudokuOptions& options) {
  cli::CommonOptions& common = run.options();
  if (options.generate) return generate(run, options);
  if (common.learning && !options.all && !common.count && !common.limit) common.limit = 1;
  if (common.asksAQuestion() || common.learning) return answerQuestion(run, options);
  const std::string method = methodOf(run, options.method);
  if (options.check) {
    if (run.given("format") && common.format != "line") refuse("--check prints one word a line");
    common.count = true;
    common.limit = 2;
  }
  if (!common.count && !options.all && !common.limit) common.limit = 1;
  const cli::SummaryLine summary = summaryOf(run, options.check);

  PuzzleSource source(run, options.files, readOptionsOf(options));
  const bool needsPlainSearch =
      common.checkpoint || common.shard || common.stepwise() || common.estimate;
  const bool isFastest = method == "fastest";
  Learning learning{
      .isAllowed = isFastest && !needsPlainSearch,
      .takesOver = !options.all && !common.mpi && (options.check || common.limit == 1)};

  const auto single = source.takeIfSingle(needsPlainSearch || common.mpi);
  if (single) {
    const sudoku::Grid& grid = single->grid;
    if (isFastest) sayIfLearningIsGivenUp(run, grid);
    if (learning.suits(grid) && !learning.takesOver)
      return solveOne(run, *single, LearningSudoku(grid, run.limits()), "", summary);
    if (!learning.suits(grid) || !getsNowhere(run, grid, *common.limit))
      return solveSingle(run, *single, options, method);
    source.putBack({*single, {}});
  }
  // A trial that gives up must not have listed anything, and a single puzzle has had its trial.
  learning.triesPlainFirst = !single && (learning.takesOver || common.count);
  return solveBatch(run, source, method, learning, summary);
}

}  // namespace

int sudokuCommand(int argc, const char* const* argv) {
  SudokuOptions options;
  Command command(
      "backtrack sudoku",
      "Prints one solution of each puzzle, from 4 by 4 to 25 by 25, in most ways of writing one.\n"
      "--count and --limit apply to each puzzle.");
  command.allCores()
      .uses(Uses::search | Uses::batch | Uses::questions)
      .argument("FILE", options.files,
                "a file of puzzles, or a puzzle; absent or - for standard input")
      .flag("all", options.all, "list every solution")
      .flag("check", options.check, "print unique, multiple, none or invalid for each puzzle")
      .option("method", "M", options.method,
              "plain, with no propagation; propagate; or fastest, the default")
      .option("box", "RxC", options.box, "the rows and columns of a box, such as 2x3")
      .option("alphabet", "SYMBOLS", options.alphabet, "the symbols of the values, in order")
      .option("field", "NAME", options.field, "the column, key or tag that holds the puzzles")
      .option("generate", "K", options.generate, "make K minimal puzzles, from --seed")
      .excludes("check", {"all", "count", "limit", "shard", "estimate"})
      .excludes("generate", {"all", "check", "count", "limit", "max-nodes", "stats", "method",
                             "field", "learning"})
      .excludes("all", {"candidates", "why", "hints"})
      .excludes("check", {"candidates", "why", "hints", "learning"})
      .excludes("method", {"candidates", "why", "hints", "learning"})
      .formats({"grid", "line", "json", "svg"})
      .example("puzzles.txt --format line", "a solution for each line")
      .example("1.....2..3.....4 --check", "a 4 by 4 given as the argument")
      .example("--generate 3 --seed 1", "three new puzzles");
  return command.run(argc, argv, [&](Run& run) { return runSudoku(run, options); });
}

}  // namespace backtrack::commands
