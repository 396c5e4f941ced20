#include "flags.hpp"

#include <algorithm>
#include <backtrack/printing.hpp>
#include <boost/program_options.hpp>
#include <iostream>
#include <thread>

namespace backtrack::flatzinc {
namespace {

namespace po = boost::program_options;

po::options_description describeFlags() {
  const auto number = [](const char* name) { return po::value<std::int64_t>()->value_name(name); };
  po::options_description flags(
      "Usage: fzn-backtrack [options] FILE\nSolves a FlatZinc model; - is standard input");
  auto add = flags.add_options();
  add("all-solutions,a", "every solution, or every improving one");
  add("num-solutions,n", number("N"), "stop after N solutions; 0 means all");
  add("intermediate,i", "every improving solution");
  add("free-search,f", "take search annotations as hints");
  add("parallel,p", number("N"), "search on N threads; 0 means one for each core");
  add("random-seed,r", po::value<std::uint64_t>()->value_name("SEED"),
      "the same seed gives the same run");
  add("statistics,s", "print statistics");
  add("time-limit,t", number("MS"), "stop after MS milliseconds; 0 means no limit");
  add("verbose,v", "log progress to standard error");
  add("help,h", "print this");
  add("version", "print the version");
  return flags;
}

/// A flag may reach us twice: from MiniZinc's own flags, and from its `--fzn-flags`.
po::parsed_options withoutRepeats(const po::parsed_options& parsed) {
  po::parsed_options distinct(parsed.description);
  for (const po::option& option : parsed.options) {
    if (option.string_key.empty()) continue;  // the file
    const auto earlier =
        std::ranges::find(distinct.options, option.string_key, &po::option::string_key);
    if (earlier == distinct.options.end()) {
      distinct.options.push_back(option);
    } else if (earlier->value != option.value) {
      throw std::invalid_argument(printing::concat("--", option.string_key, " is given as both ",
                                                   earlier->value[0], " and ", option.value[0],
                                                   "; give one"));
    }
  }
  return distinct;
}

int threadsFor(std::int64_t wanted) {
  constexpr int mostThreads = 1024;
  if (wanted > mostThreads)
    throw std::invalid_argument(printing::concat("-p takes at most ", mostThreads, " threads"));
  if (wanted > 0) return static_cast<int>(wanted);
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, mostThreads);
}

}  // namespace

std::optional<Flags> parseFlags(int argc, const char* const* argv) {
  namespace style = po::command_line_style;
  const po::options_description known = describeFlags();
  const po::parsed_options parsed = po::command_line_parser(argc, argv)
                                        .options(known)
                                        .style(style::default_style & ~style::allow_guessing)
                                        .run();
  po::variables_map given;
  po::store(withoutRepeats(parsed), given);
  if (given.contains("help")) std::cout << known;
  if (given.contains("version")) std::cout << "fzn-backtrack " BACKTRACK_VERSION "\n";
  if (given.contains("help") || given.contains("version")) return std::nullopt;

  const auto files = po::collect_unrecognized(parsed.options, po::include_positional);
  if (files.empty()) throw std::invalid_argument("no FlatZinc file was given; see --help");
  if (files.size() > 1) {
    throw std::invalid_argument(
        printing::concat("give one FlatZinc file, not both ", files[0], " and ", files[1]));
  }
  const auto number = [&](const std::string& name) -> std::optional<std::int64_t> {
    if (!given.contains(name)) return std::nullopt;
    const auto value = given[name].as<std::int64_t>();
    if (value < 0) throw std::invalid_argument("-n, -p and -t cannot be negative");
    return value;
  };
  Flags flags;
  flags.file = files[0];
  flags.all = given.contains("all-solutions") || number("num-solutions") == 0;
  flags.intermediate = given.contains("intermediate");
  flags.free = given.contains("free-search");
  flags.statistics = given.contains("statistics");
  flags.verbose = given.contains("verbose");
  if (const auto most = number("num-solutions").value_or(0); most > 0) flags.solutions = most;
  if (const auto limit = number("time-limit").value_or(0); limit > 0)
    flags.timeLimit = std::chrono::milliseconds(limit);
  flags.threads = threadsFor(number("parallel").value_or(1));
  if (given.contains("random-seed")) flags.seed = given["random-seed"].as<std::uint64_t>();
  return flags;
}

}  // namespace backtrack::flatzinc
