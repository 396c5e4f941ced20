// Times Backtrack beside baselines and peers, and checks every answer. Run it through
// scripts/bench.

#include <benchmark/benchmark.h>

#include <boost/program_options.hpp>
#include <iostream>

#include "report.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;
namespace po = boost::program_options;
using backtrack::printing::concat;

Measurement weigh(const Program& program, std::string& megabytes) {
  Measurement found = measure({"env time -f %M -o kilobytes " + program.command, program.read});
  megabytes = fixed(std::stod(readFile("kilobytes")) / 1000, 1);
  return found;
}

/// Runs the two programs in turn, so that a slow spell of the machine falls on both.
void compare(benchmark::State& state, const Row& row, Figures& figures) {
  constexpr double patience = 10;  // seconds for each row, after which it is not repeated
  for ([[maybe_unused]] const auto iteration : state) {
    for (double spent = 0; figures.ratios.size() < 7 && spent < patience;) {
      const Measurement ours = measure(row.ours);
      const Measurement peer = measure(row.peer);
      expectAnswer(row.peer, peer, row.expected.empty() ? peer.answer : row.expected);
      expectAnswer(row.ours, ours, peer.answer);
      figures.ours.push_back(ours.seconds);
      figures.peer.push_back(peer.seconds);
      figures.ratios.push_back(peer.seconds / ours.seconds);
      figures.ourNodes = ours.nodes;
      figures.peerNodes = peer.nodes;
      spent += ours.seconds + peer.seconds;
    }
    if (row.weighed) {
      weigh(row.ours, figures.ourMegabytes);
      weigh(row.peer, figures.peerMegabytes);
    }
    state.SetIterationTime(median(figures.ours));
  }
  state.counters["ratio"] = median(figures.ratios);
}

void measureGrowth(benchmark::State& state, std::string& text) {
  for ([[maybe_unused]] const auto iteration : state) {
    text +=
        "\n| Work | Seconds | Peak MB | Larger: seconds | Peak MB |\n| --- | ---: | ---: | ---: | "
        "---: |\n";
    for (const Growth& growth : makeGrowths()) {
      text += concat("| ", growth.work, " |");
      for (const auto& [program, answer] : growth.sizes) {
        std::string megabytes;
        const Measurement found = weigh(program, megabytes);
        expectAnswer(program, found, answer);
        text += concat(" ", fixed(found.seconds, 3), " | ", megabytes, " |");
      }
      text += '\n';
    }
  }
}

void measureEveryBoard(benchmark::State& state, std::string& text) {
  for ([[maybe_unused]] const auto iteration : state) {
    std::pair<double, int> slowest;
    for (int n = 4; n <= 1000; ++n) {
      const Measurement found = measure(anyQueens(n));
      expectAnswer(anyQueens(n), found, std::to_string(n));
      slowest = std::max(slowest, {found.seconds, n});
    }
    text +=
        concat("\nThe slowest `queens N --any --seed 1` from 4 to 1,000 is N = ", slowest.second,
               ", in ", fixed(slowest.first, 3), " s.\n");
  }
}

Inputs inputsOf(const po::variables_map& options) {
  const auto values = [&](const char* name) {
    return options.contains(name) ? options[name].as<std::vector<std::string>>()
                                  : std::vector<std::string>();
  };
  Inputs inputs;
  for (const auto& file : values("sudoku")) inputs.sudokuFiles.push_back(fs::absolute(file));
  for (const auto& file : values("cover")) inputs.coverFiles.push_back(fs::absolute(file));
  for (const auto& file : values("boards")) inputs.boardFiles.push_back(fs::absolute(file));
  for (const auto& file : values("large-sudoku"))
    inputs.largeSudokuFiles.push_back(fs::absolute(file));
  for (const auto& file : values("flatzinc")) inputs.flatZincLists.push_back(fs::absolute(file));
  for (const auto& file : values("pencil")) inputs.pencilFiles.push_back(fs::absolute(file));
  for (const auto& file : values("killer")) inputs.killerFiles.push_back(fs::absolute(file));
  for (const auto& peer : values("peer")) {
    const auto first = peer.find('=');
    const auto second = peer.find('=', first + 1);
    const std::string kind = peer.substr(0, first);
    const std::set<std::string> kinds{"queens",  "sudoku",      "cover",  "colors",
                                      "merging", "constraints", "pencil", "killer"};
    if (!kinds.contains(kind) || peer.find("{}", second) == std::string::npos) {
      throw std::runtime_error(
          "--peer must be KIND=NAME=COMMAND, with {} in the command; see --help");
    }
    inputs.peers[kind].push_back(
        {peer.substr(first + 1, second - first - 1), peer.substr(second + 1)});
  }
  return inputs;
}

void runAll(const po::variables_map& options) {
  const Inputs inputs = inputsOf(options);
  const auto chart =
      options.contains("chart") ? fs::absolute(options["chart"].as<std::string>()) : fs::path();
  fs::create_directories(SCRATCH_DIR);
  fs::current_path(SCRATCH_DIR);

  const std::vector<Row> rows = makeRows(inputs);
  Results results(rows.size());
  std::string afterwards;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    results[index].first = &rows[index];
    const auto name = concat(rows[index].work, " / ", rows[index].peerName);
    benchmark::RegisterBenchmark(
        name.c_str(),
        [&, index](benchmark::State& state) { compare(state, rows[index], results[index].second); })
        ->Iterations(1)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  }
  benchmark::RegisterBenchmark("growth", [&](benchmark::State& state) {
    measureGrowth(state, afterwards);
  })->Iterations(1);
  benchmark::RegisterBenchmark("every board", [&](benchmark::State& state) {
    measureEveryBoard(state, afterwards);
  })->Iterations(1);

  benchmark::ConsoleReporter progress(benchmark::ConsoleReporter::OO_None);
  progress.SetOutputStream(&std::cerr);
  benchmark::RunSpecifiedBenchmarks(&progress, options["filter"].as<std::string>());

  std::erase_if(results, [](const auto& result) { return result.second.ratios.empty(); });
  std::cout << ratioTable(results) << meanTable(results) << nodeTable(results)
            << memoryTable(results) << afterwards;
  std::erase_if(results, [](const auto& result) { return result.first->padding > 0; });
  if (!chart.empty()) std::ofstream(chart) << ratioChart(besideTheFastest(results));
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  namespace po = boost::program_options;
  using Words = std::vector<std::string>;
  po::options_description description("Usage: scripts/bench [OPTION...]", 100);
  description.add_options()("help", "show this text")("filter",
                                                      po::value<std::string>()->default_value("."),
                                                      "only the rows that match this pattern")(
      "sudoku", po::value<Words>()->multitoken(),
      "files of one puzzle a line, in place of generated ones")(
      "cover", po::value<Words>()->multitoken(),
      "files in Knuth's format, in place of generated ones")(
      "boards", po::value<Words>()->multitoken(), "files of . and x, for queens beside CaDiCaL")(
      "large-sudoku", po::value<Words>()->multitoken(), "files of one large grid a line, likewise")(
      "pencil", po::value<Words>()->multitoken(),
      "pencil puzzles, each in a folder that is named for its genre")(
      "killer", po::value<Words>()->multitoken(), "files of one Killer Sudoku")(
      "flatzinc", po::value<Words>(),
      "a file with a line for each row: its name, the arguments of fzn-backtrack, the peer's name "
      "and the peer's command, with tabs between and absolute paths")(
      "peer", po::value<Words>(),
      "KIND=NAME=COMMAND, with an absolute path. For `queens`, {} is n. For `cover`, `colors` (a "
      "cover solver that knows colours) and `merging` (one that merges subproblems) it is a file; "
      "and the last word printed is the count. For `constraints`, {} is the arguments of "
      "benchmarks/constraints.cpp, as another release has built it. For "
      "`sudoku`, {} is a "
      "file, and each puzzle gets a line with unique, multiple or none. So it is for `killer`, and "
      "for `pencil`, where a genre comes before the file.")(
      "chart", po::value<std::string>(),
      "also draw each piece of work beside its fastest peer, in this SVG file");
  po::variables_map options;
  po::store(po::parse_command_line(argc, argv, description), options);
  if (options.contains("help")) {
    std::cout << description;
  } else {
    int none = 1;
    benchmark::Initialize(&none, argv);
    bench::runAll(options);
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << "bench: " << error.what() << '\n';
  return 1;
}
