#include "queens_methods.hpp"

#include <backtrack/problems/queens/fast_count.hpp>
#include <backtrack/problems/queens/fast_list.hpp>
#include <backtrack/problems/queens/ladder.hpp>
#include <backtrack/problems/queens/mirror.hpp>
#include <backtrack/problems/queens/restricted.hpp>
#include <iomanip>

namespace backtrack::commands {
namespace {

/// Calls `use(model, tree)`. `tree` names the tree and its version: methods with one tree can
/// resume each other's checkpoints.
template <class Use>
BACKTRACK_COLD auto withMethod(std::string_view method, int n, const queens::Rules& rules,
                               bool counting, Use use) {
  using namespace queens;
  const bool plain = !rules.unique && !rules.hasPosition();
  if (method == "fastest") {
    if (counting && n <= widestFastCount) return use(WeightedCount(n, rules), "cross 1");
    // A smaller board takes no time anyway, and keeps the textbook's tree.
    if (plain && n > FastQueens::tailRows + 1 && n <= BitmaskTracker::widest)
      return use(FastQueens(n), "ten last rows 1");
    method = n <= BitmaskTracker::widest ? "bitmask" : "arrays";
  }
  if (method == "mirror") {
    if (rules.hasPosition()) refuse("--method mirror cannot be used with --place or --block");
    if (plain) return use(Mirrored(n), "mirror 1");
    method = "bitmask";  // --unique halves the first row by itself, and wants no reflections
  }
  if (method == "brute") return use(Restricted<BruteTracker>(n, rules), "brute 1");
  if (method == "board") return use(Restricted<BoardTracker>(n, rules), "every column 1");
  if (method == "sets") return use(Restricted<SetTracker>(n, rules), "every column 1");
  if (method == "arrays") return use(Restricted<ArrayTracker>(n, rules), "every column 1");
  if (method == "bitset") return use(Restricted<BitsetTracker>(n, rules), "every column 1");
  if (method == "bitmask") return use(Restricted<BitmaskTracker>(n, rules), "free columns 1");
  refuse(
      "--method must be one of brute, board, sets, arrays, bitset, bitmask, mirror, fastest, not '",
      method, "'");
}

std::string squaresText(const std::vector<queens::Square>& squares) {
  std::vector<std::string> texts;
  for (const auto [row, column] : squares) texts.push_back(concat(row, ",", column));
  return concat(texts);
}

/// The product of `factor(1)` to `factor(n)`: exact while it fits in 64 bits, and then
/// like 1.05e26.
template <std::invocable<int> Factor>
std::string productText(int n, Factor factor) {
  std::uint64_t exact = 1;
  double exponent = 0;
  bool overflow = false;
  for (int place = 1; place <= n; ++place) {
    overflow |= exact > unlimited / factor(place);
    exact *= factor(place);
    exponent += std::log10(factor(place));
  }
  if (!overflow) return concat(exact);
  return (std::ostringstream() << std::fixed << std::setprecision(2)
                               << std::pow(10, exponent - std::floor(exponent)) << 'e'
                               << static_cast<long>(exponent))
      .str();
}

std::string tableRow(std::string_view name, const std::vector<std::string>& cells) {
  std::ostringstream text;
  text << std::left << std::setw(8) << name << std::right;
  for (const auto& cell : cells) text << ' ' << std::setw(14) << cell;
  return text.str() + '\n';
}

template <Splittable P>
std::vector<std::string> measure(const P& model, const Limits& limits) {
  constexpr int hopeless = 3;  // times the budget
  for (const Seconds time : {std::min(limits.time, Seconds(0.05)), limits.time}) {
    const auto start = std::chrono::steady_clock::now();
    // The loop of a Searcher is compiled for this model anyway.
    scheduling::Report<> report;
    scheduling::Searcher<P>(P(model)).run({.limits{.time = time, .stop = limits.stop}}, report);
    const auto [status, stats] = std::pair(report.status, report.stats);
    const Seconds spent = std::chrono::steady_clock::now() - start;
    if (status == Status::exhausted) {
      return {concat(stats.nodes), concat(stats.tests), concat(stats.solutions),
              std::to_string(spent.count())};
    }
    if (status == Status::interrupted || time == limits.time) break;
    const auto guess =
        estimate(model, {.counting = true, .limits{.nodes = 20'000, .time = Seconds(0.2)}});
    if (guess.probes == 0 || guess.seconds.value >= hopeless * limits.time.count()) break;
  }
  return {"skipped: too slow"};
}

}  // namespace

int searchQueens(Run& run, const std::string& method, int n, const queens::Rules& rules,
                 const Printer<Columns>& print) {
  return withMethod(method, n, rules, run.counting(), [&]<Problem P>(P model, const char* tree) {
    run.identify(tree, {{"n", concat(n)},
                        {"placed", squaresText(rules.placed)},
                        {"blocked", squaresText(rules.blocked)},
                        {"unique", rules.unique ? "yes" : "no"}});
    return run.search(std::move(model), [&](std::string& out, const Innermost<P>& solved) {
      print(out, solved.state());
    });
  });
}

std::string compareQueensMethods(int n, const Limits& limits) {
  std::string table = tableRow("method", {"nodes", "tests", "solutions", "seconds"});
  for (const std::string_view method :
       {"brute", "board", "sets", "arrays", "bitset", "bitmask", "mirror", "fastest"}) {
    if (limits.stop.stop_requested()) break;
    const bool tooWide =
        n > queens::BitmaskTracker::widest && (method == "bitmask" || method == "mirror");
    const auto cellsOf = [&](const auto& model, const char* /*tree*/) {
      return measure(model, limits);
    };
    table += tooWide ? tableRow(method, {"skipped: too wide"})
                     : tableRow(method, withMethod(method, n, {}, true, cellsOf));
  }
  return table + tableRow("N^N", {productText(n, [n](int /*place*/) { return n; })}) +
         tableRow("N!", {productText(n, std::identity{})});
}

}  // namespace backtrack::commands
