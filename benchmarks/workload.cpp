// `workload NAME ARGUMENT` runs one baseline, or one use of the library, and prints its answer.

#include <backtrack/problems/permutations.hpp>
#include <backtrack/problems/queens.hpp>
#include <fstream>
#include <iostream>
#include <map>
#include <numeric>

#include "dancing_links.hpp"
#include "examples/textbook.hpp"
#include "queens_workloads.hpp"
#include "table_workloads.hpp"

namespace bench {
namespace {

using backtrack::count;
using backtrack::solutions;

template <backtrack::Problem P>
std::uint64_t countByListing(P model) {
  std::uint64_t total = 0;
  for ([[maybe_unused]] const auto& solution : solutions(std::move(model))) ++total;
  return total;
}

template <backtrack::Problem P>
std::uint64_t countByTextbook(P model) {
  std::uint64_t total = 0;
  explore(model, [&](const auto& /*solution*/) { ++total; });
  return total;
}

/// Depends on the order of the permutations as well as on their number.
std::uint64_t addToChecksum(std::uint64_t sum, int first, int last) {
  return 31 * sum + first + last;
}

struct PermutationRecursion {
  int n;
  std::array<int, 32> chosen{};
  std::uint64_t checksum = 0;

  void extend(int depth, std::uint32_t unused) {
    if (depth == n) checksum = addToChecksum(checksum, chosen[0], chosen[n - 1]);
    for (std::uint32_t rest = unused; rest != 0; rest &= rest - 1) {
      chosen[depth] = std::countr_zero(rest);
      extend(depth + 1, unused ^ (rest & -rest));
    }
  }
};

std::uint32_t boardOf(int n) { return (1U << n) - 1; }

std::vector<int> upTo(int n) {
  std::vector<int> items(n);
  std::iota(items.begin(), items.end(), 0);
  return items;
}

const std::map<std::string, std::uint64_t (*)(int)> workloads{
    {"bitmask-recursion", [](int n) { return bitmaskRecursion(boardOf(n)); }},
    {"bitmask-count", [](int n) { return count(BitmaskModel{boardOf(n)}); }},
    {"bitmask-batched", [](int n) { return count(backtrack::batched(BitmaskModel{boardOf(n)})); }},
    {"bitmask-solutions", [](int n) { return countByListing(BitmaskModel{boardOf(n)}); }},
    {"bitmask-textbook", [](int n) { return countByTextbook(BitmaskModel{boardOf(n)}); }},
    {"array-textbook", [](int n) { return countByTextbook(ArrayModel{n}); }},
    {"array-recursion", [](int n) { return ArrayRecursion{n}.count(); }},
    {"array-count", [](int n) { return count(ArrayModel{n}); }},
    {"array-solutions", [](int n) { return countByListing(ArrayModel{n}); }},
    {"reference-solutions", [](int n) { return countByListing(backtrack::Queens{n}); }},
    {"rush-hour-by-hand", [](int runs) { return movesByHand(RushHour(hardestRushHour), runs); }},
    {"rush-hour-shortest",
     [](int runs) { return movesByShortest(RushHour(hardestRushHour), runs); }},
    {"loose-rush-hour-by-hand",
     [](int runs) { return movesByHand(RushHour(looseRushHour), runs); }},
    {"loose-rush-hour-shortest",
     [](int runs) { return movesByShortest(RushHour(looseRushHour), runs); }},
    {"eight-puzzle-by-hand", [](int runs) { return movesByHand(EightPuzzle{}, runs); }},
    {"eight-puzzle-shortest", [](int runs) { return movesByShortest(EightPuzzle{}, runs); }},
    {"dominoes-by-hand", dominoesByHand},
    {"dominoes-tabulate", dominoesByTabulate},
    {"permutation-recursion",
     [](int n) {
       PermutationRecursion recursion{n};
       recursion.extend(0, boardOf(n));
       return recursion.checksum;
     }},
    {"next-permutation",
     [](int n) {
       std::uint64_t sum = 0;
       auto items = upTo(n);
       do {
         sum = addToChecksum(sum, items.front(), items.back());
       } while (std::next_permutation(items.begin(), items.end()));
       return sum;
     }},
    {"permutation-solutions", [](int n) {
       std::uint64_t sum = 0;
       for (const auto& items : solutions(backtrack::Permutations(upTo(n)))) {
         sum = addToChecksum(sum, items.front(), items.back());
       }
       return sum;
     }}};

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv, argv + argc);
  if (words.size() == 3 && words[1] == "dancing-links") {
    std::ifstream file(words[2]);
    std::cout << bench::DancingLinks(file).count() << '\n';
  } else {
    std::cout << bench::workloads.at(words.at(1))(std::stoi(words.at(2))) << '\n';
  }
}
