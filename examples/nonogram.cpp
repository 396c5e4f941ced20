// An automaton for each line: black and white nonograms, from a .non file.

#include <backtrack/cli.hpp>
#include <backtrack/csp.hpp>
#include <backtrack/problems/line_reader.hpp>
#include <map>
#include <sstream>

namespace nonogram {

namespace csp = backtrack::csp;
using backtrack::printing::concat;
using Clue = std::vector<int>;

/// Accepts the lines that have these runs of 1s. Each state is a place in 0 1..1 0 1..1 0.
csp::Automaton automatonOf(const Clue& clue) {
  std::vector<int> pattern{0};
  for (const int run : clue) {
    pattern.insert(pattern.end(), run, 1);
    pattern.push_back(0);
  }
  const int last = static_cast<int>(pattern.size()) - 1;
  csp::Automaton automaton{.states = last + 1, .accepting = {std::max(last - 1, 0), last}};
  for (int at = 0; at <= last; ++at) {
    if (pattern[at] == 0) automaton.transitions.push_back({at, 0, at});
    if (at < last) automaton.transitions.push_back({at, pattern[at + 1], at + 1});
  }
  return automaton;
}

std::vector<std::vector<std::string>> inWords(const std::vector<Clue>& clues) {
  std::vector<std::vector<std::string>> words;
  for (const Clue& clue : clues) {
    words.emplace_back();
    for (const int run : clue.empty() ? Clue{0} : clue) words.back().push_back(std::to_string(run));
  }
  return words;
}

csp::Puzzle state(const std::vector<Clue>& rows, const std::vector<Clue>& columns) {
  csp::Puzzle puzzle{.valueNames = {"white", "black"}};
  const csp::Rectangle board(puzzle.model, static_cast<int>(rows.size()),
                             static_cast<int>(columns.size()));
  for (int r = 0; r < board.rows(); ++r)
    puzzle.addClue(csp::regular(board.row(r), automatonOf(rows[r])), "row ", r + 1);
  for (int c = 0; c < board.columns(); ++c)
    puzzle.addClue(csp::regular(board.column(c), automatonOf(columns[c])), "column ", c + 1);

  puzzle.model.drawAs([=](const csp::Known& known) {
    backtrack::Picture picture = board.draw(known);
    picture.rowClues = inWords(rows);
    picture.columnClues = inWords(columns);
    return picture;
  });
  return puzzle;
}

/// Each keyword of a .non file, with the numbers on its own line and on each line below it.
using Sections = std::map<std::string, std::vector<Clue>>;

Sections readSections(const std::string& text) {
  constexpr int longest = 500;
  Sections sections;
  std::string keyword;
  backtrack::LineReader lines(text);
  while (const auto next = lines.next()) {
    std::string line(*next);
    const std::string where = "line " + std::to_string(lines.lineNumber()) + ": ";
    if (line.starts_with('#')) continue;
    std::ranges::replace(line, ',', ' ');
    std::istringstream words(line);
    if (std::isalpha((words >> std::ws).peek()) != 0) {
      words >> keyword;
      for (char& letter : keyword) letter = static_cast<char>(letter | ' ');
      if (keyword == "color")
        throw std::runtime_error(where + "only black and white puzzles are read");
      if (sections.contains(keyword)) throw std::runtime_error(where + "this keyword comes twice");
    }
    if (keyword != "width" && keyword != "height" && keyword != "rows" && keyword != "columns")
      continue;
    Clue& clue = sections[keyword].emplace_back();
    for (std::string word; words >> word;) {
      clue.push_back(static_cast<int>(
          backtrack::cli::parseNumber<std::int64_t>(where + "a length", word, {0, longest})));
    }
    if (clue.size() > longest) throw std::runtime_error(where + "the clue is longer than any line");
  }
  return sections;
}

/// A line with no run has the clue 0. A blank line means that too, where clues are missing.
std::vector<Clue> cluesOf(Sections& sections, const std::string& keyword, const std::string& size) {
  if (sections[size].empty() || sections[size][0].size() != 1 || sections[size][0][0] == 0 ||
      sections[keyword].empty()) {
    throw std::runtime_error("the file needs a line '" + size + " N' and a line '" + keyword + "'");
  }
  const int wanted = sections[size][0][0];
  std::vector<Clue> clues(sections[keyword].begin() + 1, sections[keyword].end());
  if (std::ranges::count_if(clues, &Clue::size) >= wanted) std::erase(clues, Clue{});
  while (std::ssize(clues) > wanted && clues.back().empty()) clues.pop_back();
  if (std::ssize(clues) != wanted) {
    throw std::runtime_error(
        concat("the ", size, " is ", wanted, ", but there are ", clues.size(), " ", keyword));
  }
  for (Clue& clue : clues) std::erase(clue, 0);
  return clues;
}

}  // namespace nonogram

int main(int argc, char** argv) {
  using namespace nonogram;
  std::string text;
  backtrack::cli::Command command("nonogram", "Paints the cells so that each line has its runs.");
  command.input("FILE", text, "a .non file, of up to 500 by 500 cells");
  return command.solve(argc, argv, [&] {
    Sections sections = readSections(text);
    const std::vector<Clue> columns = cluesOf(sections, "columns", "width");
    return state(cluesOf(sections, "rows", "height"), columns);
  });
}
