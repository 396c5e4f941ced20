#include <backtrack/problems/queens/any.hpp>

#include "queens_methods.hpp"

namespace backtrack::cli::detail {
namespace {

constexpr int largestBoard = 10'000;
constexpr int largestDrawn = 1'000;
constexpr int largestSearchedForOne = 100'000;
constexpr int largestConstructed = 10'000'000;

struct QueensOptions {
  std::string size;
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

Printer<Columns> boardPrinter(const std::string& format, const queens::Rules& rules) {
  if (format == "line") return appendText<Columns>;
  if (format == "board")
    return [](std::string& out, const Columns& columns) { appendBoard(out, columns, "\n"); };
  if (format == "svg") {
    return [rules](std::string& out, const Columns& columns) {
      out += svgPanelOf(queens::draw(static_cast<int>(columns.size()), columns, rules));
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
    const auto [row, column] = parsePair(option, text, ',', "R,C", {0, largestConstructed});
    squares.push_back({static_cast<int>(row), static_cast<int>(column)});
  }
  return squares;
}

std::string squaresText(const std::vector<queens::Square>& squares) {
  std::vector<std::string> texts;
  texts.reserve(squares.size());
  for (const auto [row, column] : squares) texts.push_back(concat(row, ",", column));
  return joined(texts, " ");
}

int parseSize(Session& session, const QueensOptions& options) {
  const bool searches =
      session.given("seed") || !options.placed.empty() || !options.blocked.empty();
  const int largestForOne = searches ? largestSearchedForOne : largestConstructed;
  const int n = parseValue<int>("N", options.size, {0, options.any ? largestForOne : largestBoard});
  std::string& format = session.options.format;
  if (n > largestBoard && !session.given("format")) format = "line";
  if (n > largestBoard && format != "line")
    fail("above N = ", largestBoard, " the only format is line");
  if (n > largestDrawn && (format == "svg" || session.options.tree)) {
    fail("--format svg and --tree draw boards up to N = ", largestDrawn);
  }
  return n;
}

int printAny(Run& run, int n, const queens::Rules& rules) {
  Session& session = sessionOf(run);
  session.refuse({"method", "unique", "count"}, "--any");
  session.refuseWholeSearchOptions("--any");
  const std::uint64_t seed = run.seed();
  const auto find = [&]() -> Result<std::optional<Columns>> {
    if (rules.hasPosition() || session.given("seed"))
      return queens::findAny(n, rules, seed, run.limits());
    auto columns = queens::construct(n);
    if (!columns) return {std::nullopt, Status::exhausted};
    return {std::move(columns), Status::solutionLimit, {.solutions = 1}};
  };
  return run.show(find, boardPrinter(run.format(), rules));
}

int runQueens(Run& run, const QueensOptions& options) {
  Session& session = sessionOf(run);
  const int n = parseSize(session, options);
  const queens::Rules rules =
      queens::validated(n, {parseSquares("--place", options.placed),
                            parseSquares("--block", options.blocked), options.unique});
  if (options.compare) {
    session.refuse({"any", "method", "unique", "place", "block", "count", "limit", "max-nodes",
                    "format", "stats", "seed"},
                   "--compare");
    session.refuseWholeSearchOptions("--compare");
    if (session.options.threads > 1U) fail("--compare runs on one thread");
    return compareQueensMethods(session, n);
  }
  if (options.any) return printAny(run, n, rules);

  const std::string method =
      options.method.value_or(session.options.stepwise() ? "bitset" : "fastest");
  if (std::ranges::find(queensMethods, method) == queensMethods.end()) {
    fail("--method must be one of ", joined({queensMethods.begin(), queensMethods.end()}, ", "),
         ", not '", method, "'");
  }
  const auto [job, tree] =
      queensJob(method, n, rules, run.counting() ? nullptr : boardPrinter(run.format(), rules));
  identify(session, tree,
           {{"n", std::to_string(n)},
            {"placed", squaresText(rules.placed)},
            {"blocked", squaresText(rules.blocked)},
            {"unique", rules.unique ? "yes" : "no"}});
  session.title = concat(n, " queens");
  if (!run.counting()) session.hintWhenStuck = "no solution yet; --any finds one quickly";
  return execute(session, job);
}

}  // namespace

int queensCommand(int argc, const char* const* argv) {
  QueensOptions options;
  Command command =
      shippedCommand("queens", "Places N queens on an N by N board so that none attacks another.");
  command
      .argument("N", options.size,
                "up to 10000; with --any up to 10000000, or 100000 if it searches")
      .option("method", "M", options.method,
              "brute, board, sets, arrays, bitset, bitmask, mirror or fastest, the default")
      .flag("unique", options.unique,
            "only the smallest of each class under rotation and reflection")
      .option("place", "R,C", options.placed, "put a queen on row R, column C, from 0; repeatable")
      .option("block", "R,C", options.blocked, "keep queens off that square; repeatable")
      .flag("any", options.any, "one solution, quickly; with --seed, a random one")
      .flag("compare", options.compare, "a table of the methods; each gets --timeout, or 2 seconds")
      .formats({"board", "line", "json", "svg"})
      .example("8", "the 92 boards")
      .example("17 --count", "only their number")
      .example("8 --place 0,3 --block 1,1 --format line", "the completions of a position")
      .example("1000 --any --seed 7 --format line", "one random solution of a large board")
      .example("6 --tree search.html", "a page that steps through the search");
  return command.run(argc, argv, [&](Run& run) { return runQueens(run, options); });
}

}  // namespace backtrack::cli::detail
