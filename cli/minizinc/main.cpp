// fzn-backtrack, the program that MiniZinc runs.

#include <atomic>
#include <backtrack/csp/solve.hpp>
#include <boost/program_options.hpp>
#include <csignal>
#include <fstream>
#include <iostream>
#include <sstream>
#include <thread>

#include "instance.hpp"
#include "report.hpp"

namespace backtrack::flatzinc {
namespace {

struct Flags {
  std::string file;
  bool all = false;
  bool intermediate = false;
  bool free = false;
  bool statistics = false;
  std::int64_t solutions = 0;
  std::int64_t threads = 1;
  std::int64_t milliseconds = 0;
  std::uint64_t seed = 0;
};

std::optional<Flags> parseFlags(int argc, const char* const* argv) {
  namespace po = boost::program_options;
  constexpr std::int64_t mostThreads = 1024;
  Flags flags;
  po::options_description shown(
      "Usage: fzn-backtrack [options] FILE\nSolves a FlatZinc model; - is standard input");
  auto add = shown.add_options();
  add("all-solutions,a", po::bool_switch(&flags.all), "every solution, or every improving one");
  add("num-solutions,n", po::value(&flags.solutions)->value_name("N"), "stop after N solutions");
  add("intermediate,i", po::bool_switch(&flags.intermediate), "every improving solution");
  add("free-search,f", po::bool_switch(&flags.free), "take search annotations as hints");
  add("parallel,p", po::value(&flags.threads)->value_name("N"), "search on N threads");
  add("random-seed,r", po::value(&flags.seed)->value_name("SEED"),
      "the same seed gives the same run");
  add("statistics,s", po::bool_switch(&flags.statistics), "print statistics");
  add("time-limit,t", po::value(&flags.milliseconds)->value_name("MS"),
      "stop after MS milliseconds");
  add("help,h", "print this");
  add("version", "print the version");
  po::options_description all;
  all.add(shown).add_options()("file", po::value(&flags.file));
  po::variables_map given;
  po::store(po::command_line_parser(argc, argv)
                .options(all)
                .positional(po::positional_options_description().add("file", 1))
                .run(),
            given);
  po::notify(given);
  if (given.count("help") > 0) std::cout << shown;
  if (given.count("version") > 0) std::cout << "fzn-backtrack " BACKTRACK_VERSION "\n";
  if (given.count("help") + given.count("version") > 0) return std::nullopt;
  if (flags.file.empty()) throw std::invalid_argument("no FlatZinc file was given; see --help");
  if (flags.solutions < 0 || flags.milliseconds < 0)
    throw std::invalid_argument("-n and -t cannot be negative");
  if (flags.threads < 1 || flags.threads > mostThreads)
    throw std::invalid_argument(concat("-p takes 1 to ", mostThreads, " threads"));
  return flags;
}

std::string contentsOf(const std::string& path) {
  constexpr std::size_t mostBytes = std::size_t{1} << 30;
  std::ifstream file(path == "-" ? "/dev/stdin" : path, std::ios::binary);
  std::string text;
  for (std::array<char, 1 << 16> block{}; file.read(block.data(), block.size()).gcount() > 0;) {
    if (text.size() >= mostBytes) throw std::runtime_error("the file is larger than 1 GiB");
    text.append(block.data(), file.gcount());
  }
  if (!file.eof()) throw std::system_error(errno, std::generic_category(), "cannot read it");
  return text;
}

/// At a signal or the time limit, the searches get a moment to stop. Reading cannot, so then this
/// ends the run itself.
std::stop_token watch(Report& report, std::int64_t milliseconds) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  const std::stop_source source;
  std::thread([&report, signals, milliseconds, source] {
    const timespec wait{milliseconds / 1000, milliseconds % 1000 * 1'000'000};
    while (sigtimedwait(&signals, nullptr, milliseconds > 0 ? &wait : nullptr) < 0 &&
           errno == EINTR)
      continue;
    source.request_stop();
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    report.finish(false);
  }).detach();
  return source.get_token();
}

/// One thread's part of a listing: the solutions whose first variables add up to its number.
csp::Model shareOf(const Instance& instance, std::int64_t thread, std::int64_t threads) {
  constexpr int variablesToSplitOn = 4;
  csp::Model share = instance.model();
  share.require(csp::abs(csp::sum(instance.projection() | std::views::take(variablesToSplitOn))) %
                    threads ==
                thread);
  return share;
}

/// Says whether the search ran to its end.
template <csp::SolveOption... Options>
bool search(const Instance& instance, const csp::Model& model, bool lists, Report& report,
            const Options&... options) {
  std::uint64_t nodes = 0;
  const auto newNodes = [&](const auto& range) {
    return range.stats().nodes - std::exchange(nodes, range.stats().nodes);
  };
  const auto add = [&](const auto& range, const csp::Solution& solution,
                       std::optional<std::int64_t> cost) {
    std::string text;
    instance.append(text, solution);
    report.add(std::move(text), cost, newNodes(range));
  };
  const auto ended = [&](const auto& range) {
    report.addNodes(newNodes(range));
    return range.status() == Status::exhausted;
  };
  if (lists) {
    auto all = csp::enumerate(model, instance.projection(), options...);
    for (const csp::Solution& solution : all) add(all, solution, std::nullopt);
    return ended(all);
  }
  auto better = csp::improving(model, options...);
  for (const auto& [solution, cost] : better)
    add(better, solution, instance.goal() == FlatModel::Goal::maximize ? -cost : cost);
  return ended(better);
}

[[noreturn]] void solve(const Flags& flags, Report& report) {
  const std::stop_token stop = watch(report, flags.milliseconds);
  const std::string text = contentsOf(flags.file);
  const Instance instance(text);
  for (const std::string& warning : instance.warnings())
    std::cerr << "fzn-backtrack: warning: " << warning << '\n';

  const bool optimizes = instance.goal() != FlatModel::Goal::satisfy;
  std::uint64_t most = optimizes || flags.all ? unlimited : 1;
  if (flags.solutions > 0) most = flags.solutions;
  const bool lists = !optimizes && most > 1;
  report.startSearch({flags.statistics,
                      optimizes && !flags.all && !flags.intermediate && flags.solutions == 0,
                      most});

  // Threads share out a listing. Otherwise they race, and all but the first search freely.
  std::atomic<std::int64_t> completed = 0;
  const auto work = [&](std::int64_t thread) {
    const auto share = lists && flags.threads > 1
                           ? std::optional(shareOf(instance, thread, flags.threads))
                           : std::nullopt;
    const auto run = [&](const auto&... order) {
      return search(instance, share ? *share : instance.model(), lists, report, stop,
                    csp::Seed{flags.seed + thread}, order...);
    };
    const auto& strategy = instance.strategy();
    const bool follows = !flags.free && (lists || thread == 0);
    const auto runGiven = [&] { return follows ? run(*strategy) : run(csp::Hint{*strategy}); };
    if (!(strategy ? runGiven() : run()) || (lists && ++completed < flags.threads)) return;
    const bool conclusive = instance.isConclusive(report.hasSolution());
    if (!conclusive)
      std::cerr
          << "fzn-backtrack: warning: a 'var int' without bounds was not searched beyond 32 bits\n";
    report.finish(conclusive);
  };
  const auto workOrFail = [&](std::int64_t thread) {
    try {
      work(thread);
    } catch (const std::exception& error) {
      report.fail(flags.file, error.what());
    }
  };
  std::vector<std::jthread> others;
  try {
    for (std::int64_t thread = 1; thread < flags.threads; ++thread)
      others.emplace_back(workOrFail, thread);
  } catch (const std::system_error&) {
    report.fail(flags.file, "cannot start so many threads; lower -p");
  }
  workOrFail(0);
  others.clear();
  report.finish(false);
}

}  // namespace
}  // namespace backtrack::flatzinc

int main(int argc, char** argv) {
  using namespace backtrack::flatzinc;
  static Report report;
  std::string where;
  try {
    const auto flags = parseFlags(argc, argv);
    if (!flags) return 0;
    where = flags->file + ": ";
    solve(*flags, report);
  } catch (const std::exception& error) {
    std::cerr << "fzn-backtrack: " << where << error.what() << '\n';
    return 2;
  }
}
