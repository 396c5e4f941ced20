#include <backtrack/problems/queens/any.hpp>
#include <backtrack/problems/queens/fast_list.hpp>
#include <backtrack/problems/queens/restricted.hpp>
#include <backtrack/problems/queens/text.hpp>

#include "queens_methods.hpp"
#include "title.hpp"

namespace backtrack::commands {
namespace {

constexpr int largestBoard = 10'000;
constexpr int largestDrawn = 1'000;
constexpr int largestSearchedForOne = 100'000;
constexpr int largestConstructed = 10'000'000;

struct QueensOptions {
  std::optional<std::string> size;
  std::optional<std::string> board;
  std::optional<std::string> method;
  std::vector<std::string> placed;
  std::vector<std::string> blocked;
  bool unique = false;
  bool any = false;
  bool compare = false;
};

void appendBoard(std::string& out, const Columns& columns, std::string_view between) {
  for (std::size_t row = 0; row < columns.size(); ++row) {
    out.append(row == 0 ? "" : between).append(columns.size(), '.');
    out[out.size() - columns.size() + columns[row]] = 'Q';
  }
}

/// A long listing would mispredict whether each column has one digit or two, so this has no branch.
void appendLine(std::string& out, const Columns& columns) {
  constexpr std::size_t mostColumns = 100;
  if (columns.empty() || columns.size() > mostColumns) return printing::appendText(out, columns);
  std::array<char, 3 * mostColumns> text;
  std::size_t size = 0;
  for (const unsigned column : columns) {
    text[size] = static_cast<char>('0' + column / 10);
    size += column >= 10 ? 1 : 0;
    text[size++] = static_cast<char>('0' + column % 10);
    text[size++] = ' ';
  }
  out.append(text.data(), size - 1);
}

Printer<Columns> boardPrinter(const std::string& format, const queens::Rules& rules) {
  if (format == "line") return appendLine;
  if (format == "board")
    return [](std::string& out, const Columns& columns) { appendBoard(out, columns, "\n"); };
  if (format == "svg") {
    return [rules](std::string& out, const Columns& columns) {
      out += printing::svgPanel(queens::draw(static_cast<int>(columns.size()), columns, rules));
    };
  }
  return [](std::string& out, const Columns& columns) {
    appendBoard(out += columns.empty() ? "[" : "[\"", columns, "\",\"");
    out += columns.empty() ? "]" : "\"]";
  };
}

std::vector<queens::Square> parseSquares(const std::string& option,
                                         const std::vector<std::string>& texts) {
  std::vector<queens::Square> squares;
  for (const auto& text : texts) {
    const auto [row, column] = cli::parsePair(option, text, ',', "R,C", {0, largestConstructed});
    squares.push_back({static_cast<int>(row), static_cast<int>(column)});
  }
  return squares;
}

queens::Position readBoard(Run& run, const std::string& path) {
  const auto input = run.open(path);
  try {
    return queens::readPosition(input->stream());
  } catch (const InputError& error) {
    refuse(input->name(), ": ", error.what());
  }
}

int parseSize(Run& run, const QueensOptions& options, int rowsOfBoard) {
  if (!options.size && !options.board) refuse("N is missing; see --help");
  const bool searches = run.given("seed") || !options.placed.empty() || !options.blocked.empty();
  const int largestForOne = searches ? largestSearchedForOne : largestConstructed;
  const auto n = cli::parseNumber<std::int64_t>("N", options.size.value_or(concat(rowsOfBoard)),
                                                {0, options.any ? largestForOne : largestBoard});
  if (options.board && n != rowsOfBoard)
    refuse("N is ", n, ", but --board has ", rowsOfBoard, " rows");
  std::string& format = run.options().format;
  if (n > largestBoard && !run.given("format")) format = "line";
  if (n > largestBoard && format != "line")
    refuse("above N = ", largestBoard, " the only format is line");
  if (n > largestDrawn && (format == "svg" || run.options().tree)) {
    refuse("--format svg and --tree draw boards up to N = ", largestDrawn);
  }
  return static_cast<int>(n);
}

int printAny(Run& run, int n, const queens::Rules& rules) {
  const auto find = [&, seed = run.seed()]() -> Result<std::optional<Columns>> {
    if (rules.hasPosition() || run.given("seed"))
      return queens::findAny(n, rules, seed, run.limits());
    auto columns = queens::construct(n);
    if (!columns) return {std::nullopt, Status::exhausted};
    return {std::move(columns), Status::solutionLimit};
  };
  return run.show(find, boardPrinter(run.format(), rules));
}

int printSamples(Run& run, int n, const queens::Rules& rules) {
  constexpr int mostOpenRows = 16;
  if (n - std::ssize(rules.placed) > mostOpenRows || n > queens::BitmaskTracker::widest) {
    refuse("--sample is out of reach: it visits every solution, so it takes N up to 64 with up to ",
           mostOpenRows, " rows to fill; --any --seed S gives one that is random, but not uniform");
  }
  const auto make = [&] {
    if (!rules.unique && !rules.hasPosition()) return tabulate(FastQueens(n), run.limits());
    return tabulate(queens::Restricted<queens::BitmaskTracker>(n, rules), run.limits());
  };
  return run.sample(make, boardPrinter(run.format(), rules));
}

std::string queensTitle(Run& run, int n, const std::string& method, const queens::Rules& rules) {
  const bool fallsBack = method == "mirror" && rules.unique;  // which halves the first row itself
  std::string title =
      concat(n, n == 1 ? " queen" : " queens", " --method ", fallsBack ? "bitmask" : method);
  if (method == "fastest" && run.counting()) title += " --count";
  if (rules.unique) title += " --unique";
  for (const auto [row, column] : rules.placed) title += concat(" --place ", row, ",", column);
  for (const auto [row, column] : rules.blocked) title += concat(" --block ", row, ",", column);
  return title + limitsText(run);
}

int runQueens(Run& run, const QueensOptions& options) {
  queens::Position position = options.board ? readBoard(run, *options.board) : queens::Position{};
  const int n = parseSize(run, options, position.n);
  auto& [placed, blocked, unique] = position.rules;
  std::ranges::copy(parseSquares("--place", options.placed), std::back_inserter(placed));
  std::ranges::copy(parseSquares("--block", options.blocked), std::back_inserter(blocked));
  unique = options.unique;
  const queens::Rules rules = queens::validated(n, std::move(position.rules));
  if (options.any) return printAny(run, n, rules);
  if (run.given("sample")) return printSamples(run, n, rules);
  if (options.compare) {
    const Limits limits{.time = Seconds(run.options().timeout.value_or(2)),
                        .stop = run.limits().stop};
    return run.print([&] { return compareQueensMethods(n, limits); });
  }

  bool mayHint = !run.counting() && !run.given("estimate");
  const auto hint = [&] {
    if (std::exchange(mayHint, false)) run.message("no solution yet; --any finds one quickly");
  };
  run.onProgress([&](const Progress& progress) {
    if (progress.solutions == 0 && progress.elapsed > Seconds(2)) hint();
  });
  const std::string method =
      options.method.value_or(run.options().stepwise() ? "bitset" : "fastest");
  if (run.options().tree) run.title(queensTitle(run, n, method, rules));
  const int exitStatus = searchQueens(run, method, n, rules, boardPrinter(run.format(), rules));
  const auto [solutions, status, stats] = run.result();
  if (solutions == 0 && (status == Status::timeLimit || status == Status::nodeLimit)) hint();
  return exitStatus;
}

}  // namespace

int queensCommand(int argc, const char* const* argv) {
  QueensOptions options;
  Command command("backtrack queens",
                  "Places N queens on an N by N board so that none attacks another.");
  command.allCores()
      .uses(Uses::search | Uses::show | Uses::sample | Uses::print)
      .argument("N", options.size,
                "up to 10000; with --any up to 10000000, or 100000 if it searches")
      .option("method", "M", options.method,
              "brute, board, sets, arrays, bitset, bitmask, mirror or fastest, the default")
      .flag("unique", options.unique,
            "only the smallest of each class under rotation and reflection")
      .option("place", "R,C", options.placed, "put a queen on row R, column C, from 0; repeatable")
      .option("block", "R,C", options.blocked, "keep queens off that square; repeatable")
      .option("board", "FILE", options.board,
              "a position as rows of ., Q and x (blocked), which gives N; - for standard input")
      .flag("any", options.any, "one solution, quickly; with --seed, a random one")
      .flag("compare", options.compare, "a table of the methods; each gets --timeout, or 2 seconds")
      .excludes("any", {"method", "unique", "count", "threads", "checkpoint", "shard", "estimate",
                        "trace", "tree"})
      .excludes("sample", {"any", "compare", "method"})
      .excludes("compare", {"any", "method", "unique", "place", "block", "board", "MPI"})
      .formats({"board", "line", "json", "svg"})
      .example("8", "the 92 boards")
      .example("17 --count", "only their number")
      .example("8 --place 0,3 --block 1,1 --format line", "the completions of a position")
      .example("1000 --any --seed 7 --format line", "one random solution of a large board")
      .example("6 --tree search.html", "a page that steps through the search");
  return command.run(argc, argv, [&](Run& run) { return runQueens(run, options); });
}

}  // namespace backtrack::commands
