// `questions minimal N` thins the clues of a Slitherlink of N by N cells. `questions conflict FILE`
// spoils one clue of a Slitherlink, and finds those that clash. With `fresh` after that, it takes a
// loop of csp::solve calls, one for each clue. It prints whether the clues that it kept are enough.

#include <backtrack/problems/pencil.hpp>
#include <fstream>
#include <iostream>
#include <sstream>

namespace {

namespace csp = backtrack::csp;
namespace pencil = backtrack::pencil;
using Clues = std::vector<csp::Condition>;

const pencil::Genre& slitherlink() {
  return *std::ranges::find(pencil::genres(), "slitherlink", &pencil::Genre::name);
}

std::optional<csp::Solution> solveWith(csp::Model model, const Clues& clues) {
  for (const csp::Condition& clue : clues) model.require(clue);
  return csp::solve(model).value;
}

/// Drops each clue without which there is still no solution.
Clues thinByFreshSolves(const csp::Model& model, Clues clues) {
  backtrack::Random(1).shuffle(clues);
  for (auto place = std::ssize(clues); place-- > 0;) {
    Clues others = clues;
    others.erase(others.begin() + place);
    if (!solveWith(model, others)) clues = std::move(others);
  }
  return clues;
}

Clues pick(const Clues& clues, const csp::Indices& places) {
  Clues picked;
  for (const std::size_t place : places) picked.push_back(clues[place]);
  return picked;
}

bool minimal(int side, bool isFresh) {
  backtrack::Random random(1);
  const csp::Puzzle puzzle = pencil::slitherlink(slitherlink().fill(side, side, random, {}));
  const Clues clues = puzzle.clueConditions();
  const csp::Solution only = solveWith(puzzle.model, clues).value();
  Clues differences;
  for (const csp::Var& edge : puzzle.unknowns()) differences.push_back(edge != only[edge]);
  csp::Model another = puzzle.model;
  another.require(csp::anyOf(differences));
  if (isFresh) return !solveWith(another, thinByFreshSolves(another, clues));
  const auto kept = csp::minimalClues(puzzle.model, puzzle.unknowns(), clues).value;
  return !solveWith(another, pick(clues, kept.value()));
}

/// The clue that it spoils is the first from the middle on that then leaves no solution.
bool conflict(const std::string& file, bool isFresh) {
  const pencil::Sheet sheet = pencil::readSheet(
      (std::ostringstream() << std::ifstream(file).rdbuf()).str(), slitherlink().notation);
  for (std::size_t cell = sheet.cells.size() / 2; cell < sheet.cells.size(); ++cell) {
    if (sheet.cells[cell] < 0) continue;
    pencil::Sheet spoilt = sheet;
    spoilt.cells[cell] = (sheet.cells[cell] + 1) % 4;
    const csp::Puzzle puzzle = pencil::slitherlink(spoilt);
    const Clues clues = puzzle.clueConditions();
    if (solveWith(puzzle.model, clues)) continue;
    if (isFresh) return !solveWith(puzzle.model, thinByFreshSolves(puzzle.model, clues));
    return !solveWith(puzzle.model, pick(clues, csp::conflict(puzzle.model, clues).value.value()));
  }
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv, argv + argc);
  const bool isFresh = words.back() == "fresh";
  const bool areEnough = words.at(1) == "minimal" ? minimal(std::stoi(words.at(2)), isFresh)
                                                  : conflict(words.at(2), isFresh);
  std::cout << (areEnough ? "enough" : "too few") << '\n';
}
