#pragma once

// The rows for pencil puzzles, a setter's questions, and counting by constraints.

#include <backtrack/printing.hpp>

#include "rows.hpp"

namespace bench {

/// Added to both sides in a mean, since the small puzzles take less than the start of a process.
inline constexpr double pencilStartUp = 0.01;

/// Every tenth clue becomes that word.
inline std::string loosened(const std::string& puzzle, const std::string& instead) {
  std::istringstream lines(puzzle);
  std::string text;
  std::getline(lines, text);
  int clues = 0;
  for (std::string line; std::getline(lines, line);) {
    text += '\n';
    std::istringstream words(line);
    for (std::string word; words >> word;)
      text += (word != "-" && ++clues % 10 == 0 ? instead : word) + " ";
  }
  return text;
}

/// The file's folder is named for its genre.
inline void addPencil(std::vector<Row>& rows, const std::filesystem::path& file, const Peer& peer) {
  using backtrack::printing::concat;
  const std::string genre = file.parent_path().filename();
  const std::string name = concat(genre, " ", file.stem().string());
  const std::string arguments = concat(genre, " ", file.string());
  rows.push_back({.work = "pencil --check, " + name,
                  .ours = ours(concat("pencil ", arguments, " --check")),
                  .peerName = peer.name,
                  .peer = theirs(peer, arguments),
                  .group = "pencil " + genre,
                  .padding = pencilStartUp});

  // An island stays, without its number. A Hitori and a Star Battle have no clue to spare.
  if (genre == "hitori" || genre == "starbattle") return;
  const bool hasIslands = genre == "nurikabe" || genre == "hashi";
  const std::string loose = concat(
      genre, " ",
      writeFile(concat("loose", rows.size()), loosened(readFile(file), hasIslands ? "?" : "-")));
  const auto verdict = [](const std::string& candidates) {
    return candidates.find(',') == std::string::npos ? "unique" : "multiple";
  };
  rows.push_back(
      {.work = "pencil --candidates, " + name,
       .ours = {concat("backtrack pencil ", loose, " --candidates --format line"), verdict},
       .peerName = peer.name,
       .peer = theirs(peer, loose),
       .group = "candidates " + genre,
       .padding = pencilStartUp});
}

inline void addKiller(std::vector<Row>& rows, const std::filesystem::path& file, const Peer& peer) {
  rows.push_back({.work = "killer_sudoku --check, " + file.stem().string(),
                  .ours = {"killer_sudoku --check --threads 1 " + file.string()},
                  .peerName = peer.name,
                  .peer = theirs(peer, file),
                  .group = "Killer Sudoku"});
}

inline std::string newSlitherlink(const std::string& size) {
  const Program generator{"backtrack pencil slitherlink --generate 1 --seed 1 --size " + size,
                          std::identity{}};
  return writeFile("slitherlink" + size, measure(generator).answer);
}

inline void addQuestions(std::vector<Row>& rows) {
  for (const std::string& work :
       {std::string("minimal 17"), "conflict " + newSlitherlink("17x17")}) {
    rows.push_back({"questions, " + work,
                    {"questions " + work},
                    "csp::solve for each clue",
                    {"questions " + work + " fresh"},
                    "enough"});
  }
}

inline void addCounting(std::vector<Row>& rows) {
  for (const std::string work : {"colourings 10", "dominoes 14"}) {
    rows.push_back({"csp::tabulate, " + work,
                    {"counting " + work},
                    "a key made by hand",
                    {"counting " + work + " keyed"}});
  }
  rows.push_back({"csp::tabulate, queens 12",
                  {"counting queens 12"},
                  "count(model.problem())",
                  {"counting queens 12 plain"},
                  "14200"});
}

inline std::vector<Growth> puzzleGrowths() {
  const auto hints = [](const std::string& work, const std::string& arguments) {
    const auto beginning = [](const std::string& output) {
      return output.substr(output.rfind("Difficulty"), 11);
    };
    const std::string command = "backtrack " + arguments + " --hints";
    return Growth{work + ", the first hint and all",
                  {{{command + " --limit 1", beginning}, "Difficulty "},
                   {{command, beginning}, "Difficulty:"}}};
  };
  const auto counted = [](const std::string& work, const char* count) {
    return std::pair(Program{"counting " + work}, count);
  };
  const auto chain = [](const std::string& length, const char* digits) {
    const auto digitsOf = [](const std::string& output) {
      return std::to_string(lastWord(output).size());
    };
    return std::pair(Program{"counting chain " + length, digitsOf}, digits);
  };
  // The first of Guenter Stertenbrink's top1465.
  const std::string hardSudoku =
      "4...3.......6..8..........1....5..9..8....6...7.2........1.27..5.3....4.9........";
  return {hints("a hard Sudoku", "sudoku " + hardSudoku),
          hints("a Slitherlink of 10 by 10", "pencil slitherlink " + newSlitherlink("10x10")),
          {"csp::tabulate, loops on 7 by 7 and 8 by 8 cells",  // OEIS A140517
           {counted("loops 7", "603841648931"), counted("loops 8", "2318527339461265")}},
          {"csp::tabulate, tours of 8 by 8 and 10 by 10 nodes",  // OEIS A003763
           {counted("cycles 8", "4638576"), counted("cycles 10", "467260456608")}},
          {"csp::tabulate, a chain of 1,000 and 10,000",  // which has 3 * 2^(n - 1) colourings
           {chain("1000", "302"), chain("10000", "3011")}}};
}

}  // namespace bench
