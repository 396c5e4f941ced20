#pragma once

// The rows for constraints, learning and FlatZinc.

#include <backtrack/printing.hpp>
#include <backtrack/problems/sudoku/text.hpp>

#include "rows.hpp"

namespace bench {

using backtrack::printing::concat;

/// Added to both sides in a mean, so that the start of a process does not decide it.
inline constexpr double startUp = 0.05;

inline void addConstraints(std::vector<Row>& rows, bool hasGecode) {
  const std::vector<std::pair<std::string, std::string>> published{{"queens 12", "14200"},
                                                                   {"langford 11", "35584"},
                                                                   {"costas 10", "2160"},
                                                                   {"magic 4", "7040"},
                                                                   {"golomb 10", "55"}};
  for (const auto& [work, answer] : published) {
    if (!hasGecode) break;
    rows.push_back({.work = "constraints, " + work,
                    .ours = {"constraints " + work},
                    .peerName = "Gecode",
                    .peer = {"gecode_models " + work},
                    .expected = answer,
                    .group = "constraints"});
  }
  rows.push_back({"constraints, costas 11, 2 threads",
                  {"constraints costas 11 2"},
                  "1 thread",
                  {"constraints costas 11"},
                  "4368"});
}

inline void addOpenSolver(std::vector<Row>& rows) {
  for (const char* search : {"", " list"}) {
    rows.push_back({concat("constraints, thermometers as propagators", search),
                    {concat("constraints thermometers 7", search)},
                    "chains of <",
                    {concat("constraints less 7", search)}});
  }
  rows.push_back({"constraints, 400 questions of one solver",
                  {"constraints queens 50 again"},
                  "csp::solve for each",
                  {"constraints queens 50 fresh"},
                  "300"});
}

/// The direct encoding: a variable for each option, and a clause for each pair in a group.
class Cnf {
 public:
  void addOption(std::initializer_list<std::string> groups) {
    ++options_;
    for (const std::string& group : groups) groups_[group].push_back(options_);
  }

  /// A group needs an option, unless it is a diagonal.
  Program solver(const std::string& file) const {
    std::string text;
    for (const auto& [name, members] : groups_) {
      if (!name.starts_with("diagonal")) text += concat(members, " 0\n");
      for (std::size_t j = 0; j < members.size(); ++j) {
        for (std::size_t i = 0; i < j; ++i) text += concat(-members[i], " ", -members[j], " 0\n");
      }
    }
    std::ofstream(file) << "p cnf " << options_ << ' ' << std::ranges::count(text, '\n') << '\n'
                        << text;
    return {concat("(cadical -q -n ", file, " || [ $? -ge 10 ])"), [](const std::string& output) {
              return lastWord(output) == "SATISFIABLE" ? "some" : "none";
            }};
  }

 private:
  int options_ = 0;
  std::map<std::string, std::vector<int>> groups_;
};

inline Program findOne(const std::string& arguments) {
  return {concat("(backtrack ", arguments, " --format line 2>/dev/null || [ $? = 1 ])"),
          [](const std::string& output) { return output.size() > 5 ? "some" : "none"; }};
}

inline void addBoard(std::vector<Row>& rows, const std::filesystem::path& file) {
  Cnf cnf;
  std::istringstream lines(readFile(file));
  int row = 0;
  for (std::string line; lines >> line; ++row) {
    for (int column = 0; column < std::ssize(line); ++column) {
      if (line[column] == 'x') continue;
      cnf.addOption({concat("row", row), concat("column", column),
                     concat("diagonal+", row + column), concat("diagonal-", row - column)});
    }
  }
  rows.push_back({.work = "queens --any, " + file.stem().string(),
                  .ours = findOne("queens --any --board " + file.string()),
                  .peerName = "CaDiCaL",
                  .peer = cnf.solver(concat("cnf", rows.size())),
                  .group = "blocked queens",
                  .padding = startUp});
}

inline void addGrids(std::vector<Row>& rows, const std::filesystem::path& file) {
  std::istringstream lines(readFile(file));
  int number = 0;
  for (std::string line; lines >> line;) {
    const backtrack::sudoku::Grid grid = backtrack::sudoku::parse(line);
    const std::size_t side = grid.box.side();
    const auto groupsOf = [&](std::size_t cell, std::size_t value) {
      return std::array{concat("r", cell / side, "=", value), concat("c", cell % side, "=", value),
                        concat("b", cell / side / grid.box.rows, ",",
                               cell % side / grid.box.columns, "=", value)};
    };
    std::set<std::string> given;
    for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
      for (const std::string& group : groupsOf(cell, grid.cells[cell])) given.insert(group);
    }
    Cnf cnf;
    for (std::size_t option = 0; option < side * grid.cells.size(); ++option) {
      const auto [row, column, box] = groupsOf(option / side, option % side + 1);
      if (grid.cells[option / side] != 0 || given.contains(row) || given.contains(column) ||
          given.contains(box))
        continue;
      cnf.addOption({concat("cell", option / side), row, column, box});
    }
    rows.push_back({.work = concat("sudoku, ", file.stem().string(), " ", ++number),
                    .ours = findOne("sudoku --threads 1 " + line),
                    .peerName = "CaDiCaL",
                    .peer = cnf.solver(concat("cnf", rows.size())),
                    .group = "large Sudoku",
                    .padding = startUp});
  }
}

/// A chain of sums of at least that size, with names as long as MiniZinc's.
inline std::string easyFlatZinc(std::size_t bytes) {
  const auto name = [](int index) { return concat("X_INTRODUCED_", index, "_"); };
  std::string variables;
  std::string constraints;
  for (int index = 0; variables.size() + constraints.size() < bytes; ++index) {
    variables += concat("var 0..9: ", name(index), ";\n");
    if (index == 0) continue;
    constraints +=
        concat("constraint int_lin_le([-1,-1],[", name(index - 1), ",", name(index), "],-5);\n");
  }
  return variables + constraints + "solve satisfy;\n";
}

/// How many solutions there were, and whether the search was complete.
inline std::string flatZincOutcome(const std::string& output) {
  std::istringstream lines(output);
  int solutions = 0;
  std::string end;
  for (std::string line; std::getline(lines, line);) {
    solutions += line == "----------" ? 1 : 0;
    if (line.starts_with("=====")) end = line;
  }
  return concat(solutions, end);
}

inline void addFlatZinc(std::vector<Row>& rows, const std::filesystem::path& list) {
  std::istringstream lines(readFile(list));
  for (std::string line; std::getline(lines, line);) {
    std::array<std::string, 4> fields;
    std::istringstream cells(line);
    for (std::string& field : fields) std::getline(cells, field, '\t');
    const auto& [work, arguments, peer, command] = fields;
    if (command.empty())
      throw std::runtime_error("a line of --flatzinc needs four fields; see --help");
    rows.push_back({.work = "FlatZinc, " + work,
                    .ours = {"fzn-backtrack " + arguments, flatZincOutcome},
                    .peerName = peer,
                    .peer = {command, flatZincOutcome},
                    .group = "FlatZinc",
                    .padding = startUp});
  }
}

}  // namespace bench
