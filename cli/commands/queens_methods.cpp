#include "queens_methods.hpp"

#include <backtrack/problems/queens/fast_count.hpp>
#include <backtrack/problems/queens/fast_list.hpp>
#include <backtrack/problems/queens/ladder.hpp>
#include <backtrack/problems/queens/mirror.hpp>
#include <backtrack/problems/queens/restricted.hpp>

namespace backtrack::cli::detail {
namespace {

template <Problem P>
QueensJob jobOf(P model, const Printer<Columns>& print, std::string tree) {
  Printer<P> printModel = [print](std::string& out, const P& solved) {
    print(out, solved.state());
  };
  return {makeJob(std::move(model), std::move(printModel)), std::move(tree)};
}

}  // namespace

QueensJob queensJob(std::string_view method, int n, const queens::Rules& rules,
                    const Printer<Columns>& print) {
  using namespace queens;
  const bool plain = !rules.unique && !rules.hasPosition();
  if (method == "fastest") {
    if (!print && n <= widestFastCount) {
      return jobOf(queens::detail::WeightedCount(n, rules), print, "cross 1");
    }
    // A smaller board takes no time anyway, and keeps the textbook's tree.
    if (plain && n > FastQueens::tailRows + 1 && n <= BitmaskTracker::widest) {
      return jobOf(FastQueens(n), print, "ten last rows 1");
    }
    method = n <= BitmaskTracker::widest ? "bitmask" : "arrays";
  }
  if (method == "mirror") {
    if (rules.hasPosition()) fail("--method mirror cannot be used with --place or --block");
    if (plain) return jobOf(Mirrored(n), print, "mirror 1");
    method = "bitmask";  // --unique halves the first row by itself, and wants no reflections
  }

  // Methods with one tree can resume each other's checkpoints.
  if (method == "brute") return jobOf(Restricted<BruteTracker>(n, rules), print, "brute 1");
  if (method == "board") return jobOf(Restricted<BoardTracker>(n, rules), print, "every column 1");
  if (method == "sets") return jobOf(Restricted<SetTracker>(n, rules), print, "every column 1");
  if (method == "arrays") return jobOf(Restricted<ArrayTracker>(n, rules), print, "every column 1");
  if (method == "bitset")
    return jobOf(Restricted<BitsetTracker>(n, rules), print, "every column 1");
  return jobOf(Restricted<BitmaskTracker>(n, rules), print, "free columns 1");
}

}  // namespace backtrack::cli::detail
