// `workload NAME ARGUMENT` runs one baseline, or one use of the library, and prints its answer.

#include <backtrack/problems/combinatorics.hpp>
#include <backtrack/problems/permutations.hpp>
#include <backtrack/problems/queens.hpp>
#include <fstream>
#include <iostream>
#include <map>

#include "combinatorial_workloads.hpp"
#include "dancing_links.hpp"
#include "examples/textbook.hpp"
#include "queens_workloads.hpp"
#include "table_workloads.hpp"

namespace bench {
namespace {

using backtrack::copied;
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

template <backtrack::Problem P>
std::uint64_t countByVisiting(P model) {
  std::uint64_t total = 0;
  backtrack::forEach(std::move(model), [&](const auto& /*solution*/) { ++total; });
  return total;
}

std::uint32_t boardOf(int n) { return (1U << n) - 1; }

const std::map<std::string, std::uint64_t (*)(int)> workloads{
    {"bitmask-recursion", [](int n) { return bitmaskRecursion(boardOf(n)); }},
    {"bitmask-count", [](int n) { return count(BitmaskModel{boardOf(n)}); }},
    {"bitmask-forEach", [](int n) { return countByVisiting(BitmaskModel{boardOf(n)}); }},
    {"copied-count", [](int n) { return count(copied(BitmaskState{boardOf(n)})); }},
    {"copied-forEach", [](int n) { return countByVisiting(copied(BitmaskState{boardOf(n)})); }},
    {"copied-solutions", [](int n) { return countByListing(copied(BitmaskState{boardOf(n)})); }},
    {"bitmask-batched", [](int n) { return count(backtrack::batched(BitmaskModel{boardOf(n)})); }},
    {"bitmask-solutions", [](int n) { return countByListing(BitmaskModel{boardOf(n)}); }},
    {"bitmask-textbook", [](int n) { return countByTextbook(BitmaskModel{boardOf(n)}); }},
    {"array-recursion", [](int n) { return ArrayRecursion{n}.count(); }},
    {"array-count", [](int n) { return count(ArrayModel{n}); }},
    {"array-forEach", [](int n) { return countByVisiting(ArrayModel{n}); }},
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
    {"permutation-recursion", permutationsByRecursion},
    {"next-permutation", permutationsInPlace},
    {"permutation-forEach", [](int n) { return checksumOf(backtrack::Permutations(upTo(n))); }},
    {"combination-recursion", combinationsByRecursion},
    {"combination-forEach",
     [](int n) { return checksumOf(backtrack::Combinations(upTo(n), n / 2)); }},
    {"subset-recursion", subsetsByRecursion},
    {"subset-forEach", [](int n) { return checksumOf(backtrack::Subsets(upTo(n))); }}};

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
