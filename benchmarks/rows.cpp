#include "rows.hpp"

#include <backtrack/problems/exact_cover/text.hpp>

#include <boost/multiprecision/cpp_int.hpp>

#include "constraint_rows.hpp"
#include "examples/pentominoes.hpp"
#include "instances.hpp"
#include "puzzle_rows.hpp"
#include "tilings.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

const std::map<int, std::string> queensTotals{
    // OEIS A000170
    {13, "73712"},    {14, "365596"},    {15, "2279184"},    {16, "14772512"},
    {17, "95815104"}, {18, "666090624"}, {20, "39029188884"}};

bool isInstalled(const std::string& program) {
  return std::system(concat("command -v ", program, " >/dev/null").c_str()) == 0;
}

Program workload(const std::string& name, int n) { return {concat("workload ", name, " ", n)}; }

Row onTwoThreads(const std::string& work, const std::string& arguments,
                 const AnswerReader& read = lastWord) {
  return {work + ", 2 threads", ours(arguments, read, 2), "1 thread", ours(arguments, read)};
}

/// Ten thousand minimal puzzles of our own.
const std::string& generatedPuzzles() {
  static const std::string puzzles =
      measure({"backtrack sudoku --generate 10000 --format line", std::identity{}}).answer;
  return puzzles;
}

void addQueens(std::vector<Row>& rows, const std::vector<Peer>& peers) {
  const auto counting = [&](int n, const std::string& name, const Program& peer) {
    const auto arguments = concat("queens ", n, " --count");
    rows.push_back({arguments, ours(arguments), name, peer, queensTotals.at(n)});
  };
  counting(16, "bitmask recursion", workload("bitmask-recursion", 16));
  for (const Peer& peer : peers) {
    for (const int n : {16, 18, 20}) counting(n, peer.name, theirs(peer, concat(n)));
  }
  rows.push_back({"queens 14 --format line", ours("queens 14 --format line", distinctLines),
                  "bitmask recursion, counting", workload("bitmask-recursion", 14),
                  queensTotals.at(14)});
  if (isInstalled("gecode_models")) {
    rows.push_back({"solutions(Queens{13})",
                    workload("reference-solutions", 13),
                    "Gecode",
                    {"gecode_models queens 13"},
                    queensTotals.at(13)});
    rows.push_back({"queens 1000 --any --seed 1",
                    anyQueens(1000),
                    "Gecode",
                    {"gecode_models queens 1000 first", peacefulQueens},
                    "1000"});
  }
}

void addEngine(std::vector<Row>& rows) {
  for (const auto& [name, work, recursion, n] :
       {std::tuple("array", "three arrays", "array-recursion", 13),
        {"bitmask", "bitmasks", "bitmask-recursion", 14},
        {"copied", "copied bitmasks", "bitmask-recursion", 14}}) {
    for (const char* function : {"count", "forEach", "solutions"}) {
      rows.push_back({concat(function, ", ", work, ", n = ", n),
                      workload(concat(name, "-", function), n), "recursion", workload(recursion, n),
                      queensTotals.at(n)});
    }
  }
  rows.push_back({"count, batched bitmasks, n = 14", workload("bitmask-batched", 14), "recursion",
                  workload("bitmask-recursion", 14), queensTotals.at(14)});
  // With the model's code on both sides, this shows what the engine itself costs.
  rows.push_back({"count, bitmasks, n = 14", workload("bitmask-count", 14),
                  "recursion over the model", workload("bitmask-textbook", 14),
                  queensTotals.at(14)});
}

void addCombinatorics(std::vector<Row>& rows) {
  for (const auto& [name, work, n] : {std::tuple("permutation", "permutations of 12", 12),
                                      {"combination", "combinations of 15 from 30", 30},
                                      {"subset", "subsets of 28", 28}}) {
    rows.push_back({concat("forEach, ", work), workload(concat(name, "-forEach"), n), "recursion",
                    workload(concat(name, "-recursion"), n)});
  }
  rows.push_back({"forEach, permutations of 12", workload("permutation-forEach", 12),
                  "std::next_permutation", workload("next-permutation", 12)});
}

void addSudoku(std::vector<Row>& rows, const fs::path& source, const std::vector<Peer>& peers) {
  const std::string puzzles = readFile(source);
  const std::string name = source.stem();
  const auto once = writeFile(concat("puzzles", rows.size()), puzzles);
  const Program check = ours("sudoku --check " + once, verdicts);
  if (isInstalled("qqwing")) {
    rows.push_back({"sudoku --check " + name,
                    check,
                    "qqwing",
                    {"qqwing --solve --count-solutions --nosolution <" + once, verdicts}});
  }
  // A fast solver is done with a set in milliseconds, so the rate is taken from many copies.
  constexpr std::size_t copies = 20;
  for (const Peer& peer : peers) {
    const auto many = writeFile(once + "x", puzzles, copies);
    rows.push_back({concat("sudoku --check ", name, ", ", copies, " copies"),
                    ours("sudoku --check " + many, verdicts), peer.name,
                    theirs(peer, many, verdicts)});
  }
}

void addCover(std::vector<Row>& rows, const fs::path& source, const std::vector<Peer>& peers) {
  const std::map<std::string, std::string> known{
      {"pent6x10", "9356"}, {"langford12", "216288"}, {"queens13", "73712"}};
  const std::string name = source.stem();
  const std::string text = readFile(source);
  const auto file = writeFile(concat("cover", rows.size()), text);
  const std::string answer = known.contains(name) ? known.at(name) : "";
  const Program count = ours("cover --count " + file);
  if (text.find(':') == std::string::npos) {
    rows.push_back(
        {"cover " + name, count, "dancing links", {"workload dancing-links " + file}, answer});
  }
  for (const Peer& peer : peers)
    rows.push_back({"cover " + name, count, peer.name, theirs(peer, file), answer});
}

/// A larger instance beside a smaller one, at the sizes where the representation changes.
void addCoverSteps(std::vector<Row>& rows) {
  // The two counts differ, so each is checked against its own.
  const auto counting = [&](const char* name, const std::string& text, const std::string& answer) {
    return ours("cover --count " + writeFile(concat(name, rows.size()), text),
                [answer](const std::string& output) {
                  return lastWord(output) == answer ? "right" : lastWord(output);
                });
  };
  rows.push_back({"cover, dense, 8,193 options", counting("larger", denseCover(8193, 48), "13654"),
                  "8,192 options", counting("smaller", denseCover(8192, 48), "13649"), "right"});
  rows.push_back({"cover, dense, 257 items", counting("larger", denseCover(2000, 257), "784"),
                  "256 items", counting("smaller", denseCover(2000, 256), "784"), "right"});
  rows.push_back({"cover, one item, 40,000 options", counting("larger", oneItem(40'000), "40000"),
                  "10,000 options", counting("smaller", oneItem(10'000), "10000"), "right"});
}

void addTables(std::vector<Row>& rows) {
  const auto add = [&](const char* work, const std::string& name, const char* function,
                       int argument, const char* answer) {
    const auto run = [&](const char* side) { return workload(concat(name, "-", side), argument); };
    rows.push_back({concat(function, ", ", work), run(function), "the same by hand", run("by-hand"),
                    answer, true});
  };
  add("Rush Hour in 51 moves, 500 times", "rush-hour", "shortest", 500, "25500");
  add("an unsolvable Rush Hour, 20 times", "loose-rush-hour", "shortest", 20, "0");
  add("the 8-puzzle in 31 moves, 3 times", "eight-puzzle", "shortest", 3, "93");
  add("dominoes on 16 by 16", "dominoes", "tabulate", 16, "10543506598402953472");  // modulo 2^64
}

void addTilings(std::vector<Row>& rows, const std::vector<Peer>& peers) {
  const auto add = [&](const char* work, const std::string& text, const char* count) {
    // A peer's count may wrap at 64 bits.
    const auto wrapped = [](const std::string& output) {
      return concat(boost::multiprecision::cpp_int(
          boost::multiprecision::cpp_int(lastWord(output)) & UINT64_MAX));
    };
    const auto file = writeFile(concat("tilings", rows.size()), text);
    for (const Peer& peer : peers) {
      rows.push_back({concat("cover, ", work), ours("cover --count " + file, wrapped), peer.name,
                      theirs(peer, file, wrapped), wrapped(count), true});
    }
  };
  add("dominoes on 14 by 14", dominoTilings(14, 14), "112202208776036178000000");
  add("trominoes on 9 by 9", trominoTilings(9, 9), "928789262080");
}

/// Compiling and linking are timed. The program is run afterwards, for its answer.
void addCompileTimes(std::vector<Row>& rows) {
  const auto build = [](const char* flags, const char* source) {
    return Program{concat(COMPILER " -std=c++20 -I'" SINGLE_HEADER_DIR "' ", flags,
                          " '" SOURCE_DIR "/compile/", source, "' -o program"),
                   [](const std::string& /*output*/) { return measure({"./program"}).answer; }};
  };
  const Program recursion = build("", "recursion.cpp");
  rows.push_back({"compiling the README's program", build("-DWITH_THREADS", "stairs.cpp"),
                  "a plain recursion", recursion, "1346269"});
  rows.push_back({"compiling it without Threads", build("", "stairs.cpp"), "a plain recursion",
                  recursion, "1346269"});
}

}  // namespace

std::vector<Row> makeRows(Inputs inputs) {
  if (inputs.sudokuFiles.empty()) inputs.sudokuFiles = {writeFile("generated", generatedPuzzles())};
  if (inputs.coverFiles.empty()) {
    inputs.coverFiles = {writeFile("pent6x10", backtrack::cover::toText(tiling(10, 6))),
                         writeFile("langford12", langford(12))};
  }
  const auto& colorPeers = inputs.peers["colors"];
  auto& coverPeers = inputs.peers["cover"];
  coverPeers.insert(coverPeers.end(), colorPeers.begin(), colorPeers.end());

  std::vector<Row> rows;
  addQueens(rows, inputs.peers["queens"]);
  addEngine(rows);
  addCombinatorics(rows);
  for (const auto& file : inputs.sudokuFiles) addSudoku(rows, file, inputs.peers["sudoku"]);
  for (const auto& file : inputs.coverFiles) addCover(rows, file, coverPeers);
  addCover(rows, writeFile("sparse-latin", latinSquare(70, 78)), colorPeers);
  addCover(rows, writeFile("colored-words", wordSquare(4, 26, 900)), colorPeers);
  addCoverSteps(rows);
  addTilings(rows, inputs.peers["merging"]);
  addTables(rows);
  addCompileTimes(rows);
  addConstraints(rows, isInstalled("gecode_models"));
  addOpenSolver(rows);
  for (const Peer& peer : inputs.peers["constraints"]) {
    for (const char* work : {"queens 12", "langford 11", "costas 10", "magic 4", "golomb 10",
                             "chain 100000 any", "queens 200 any", "magic 7 any"}) {
      rows.push_back({.work = concat("constraints, ", work),
                      .ours = {concat("constraints ", work)},
                      .peerName = peer.name,
                      .peer = theirs(peer, work),
                      .weighed = true});
    }
  }
  addQuestions(rows);
  addCounting(rows);
  for (const Peer& peer : inputs.peers["pencil"]) {
    for (const auto& file : inputs.pencilFiles) addPencil(rows, file, peer);
  }
  for (const Peer& peer : inputs.peers["killer"]) {
    for (const auto& file : inputs.killerFiles) addKiller(rows, file, peer);
  }
  for (const auto& file : inputs.boardFiles) addBoard(rows, file);
  for (const auto& file : inputs.largeSudokuFiles) addGrids(rows, file);
  for (const auto& file : inputs.flatZincLists) addFlatZinc(rows, file);

  const auto pentominoes = std::ranges::find(inputs.coverFiles, "pent6x10", &fs::path::stem);
  const fs::path cover =
      pentominoes == inputs.coverFiles.end() ? inputs.coverFiles[0] : *pentominoes;
  rows.push_back(onTwoThreads("queens 17 --count", "queens 17 --count"));
  rows.push_back(onTwoThreads("cover " + cover.stem().string(),
                              "cover --count " + writeFile("shared", readFile(cover))));
  rows.push_back(onTwoThreads("sudoku --check, a batch",
                              "sudoku --check " + writeFile("batch", generatedPuzzles(), 50),
                              verdicts));
  rows.push_back(
      onTwoThreads("queens 15 --format line", "queens 15 --format line", std::identity{}));
  return rows;
}

std::vector<Growth> makeGrowths() {
  const auto batch = [](std::size_t copies) {
    const auto file = writeFile(concat("batch", copies), generatedPuzzles(), copies);
    return std::pair(ours("sudoku --check " + file, verdicts), std::string(10'000 * copies, 'u'));
  };
  const auto ring = [](int cells) {
    return std::pair(ours("cover --count " + writeFile(concat("ring", cells), dominoRing(cells))),
                     "2");
  };
  const auto tiles = [](const std::string& text, const char* count) {
    return std::pair(ours("cover --count " + writeFile(count, shuffledInstance(text, 1))), count);
  };
  const auto items = [](int size) {
    return std::pair(ours(concat("permutations --limit 100 --range ", size), distinctLines), "100");
  };
  const auto solved = [](const char* model, const char* answer) {
    return std::pair(Program{concat("constraints ", model, " any")}, answer);
  };
  const auto flatZinc = [](std::size_t megabytes) {
    const auto file = writeFile(concat("fzn", megabytes), easyFlatZinc(megabytes * 1'000'000));
    return std::pair(Program{"fzn-backtrack " + file, flatZincOutcome}, "1");
  };
  std::vector<Growth> all{
      {"queens --count, 16 and 17",
       {{ours("queens 16 --count"), queensTotals.at(16)},
        {ours("queens 17 --count"), queensTotals.at(17)}}},
      {"queens --any --seed 1, 1,000 and 10,000",
       {{anyQueens(1000), "1000"}, {anyQueens(10'000), "10000"}}},
      {"sudoku --check, 100,000 and 1,000,000 puzzles", {batch(10), batch(100)}},
      {"cover, a ring of 10,000 and 100,000 dominoes", {ring(10'000), ring(100'000)}},
      {"cover, shuffled dominoes on 8 by 40 and 14 by 14",
       {tiles(dominoTilings(8, 40), "43778578308070520454643930160388065413"),
        tiles(dominoTilings(14, 14), "112202208776036178000000")}},
      {"constraints, an easy model of 10,000 and 100,000 variables",
       {solved("chain 10000", "10000"), solved("chain 100000", "100000")}},
      {"csp::solve, 100 and 200 queens",
       {solved("queens 100", "100"), solved("queens 200", "200")}},
      {"csp::solve, magic squares of order 6 and 7",
       {solved("magic 6", "36"), solved("magic 7", "49")}},
      {"csp::solve, 20 and 40 pigeons",
       {solved("pigeons 20", "none"), solved("pigeons 40", "none")}},
      {"fzn-backtrack, an easy file of 10 and 100 MB", {flatZinc(10), flatZinc(100)}},
      {"100 permutations of 2,000 and 20,000 items", {items(2000), items(20'000)}}};
  std::ranges::copy(puzzleGrowths(), std::back_inserter(all));
  return all;
}

}  // namespace bench
