// The common options, which jobs honour each, and which exclude each other.

#include "table.hpp"

#include <algorithm>
#include <backtrack/memory_cap.hpp>
#include <boost/algorithm/string/join.hpp>

#include "io/errors.hpp"

namespace backtrack::cli::detail {
namespace {

std::vector<Parameter> commonRows(CommonOptions& to, const CommandSpec& spec) {
  using Kind = Parameter::Kind;
  const auto flag = [](Uses uses, const char* name, bool& target, const char* help) {
    Parameter row = makeFlag(name, target, help);
    row.honouredBy = uses;
    return row;
  };
  const auto custom = [](Uses uses, const char* name, const char* value, auto store,
                         const std::string& help) {
    return Parameter{Kind::option, name, value, help, true, false, store, {}, uses};
  };
  const auto option = [&](Uses uses, const char* name, const char* value, auto& target,
                          const std::string& help, Bounds bounds = {}) {
    return custom(uses, name, value, detail::bind(Kind::option, name, "", "", target, bounds).store,
                  help);
  };
  const std::string formats = boost::algorithm::join(spec.formats, ", ");
  const auto storeFormat = [&, formats](const std::string& text) {
    to.format = text;
    if (std::ranges::count(spec.formats, text) > 0) return;
    fail("--format must be one of ", formats, ", not '", text, "'");
  };
  const auto storeShard = [&](const std::string& text) {
    const auto [index, count] = parsePair("--shard", text, '/', "I/N", {1, Shard::most});
    if (index > count) fail("--shard I/N needs I from 1 to N, not '", text, "'");
    to.shard = {index, count};
  };

  using enum Uses;
  const Uses engine = search | list | batch;
  const Uses results = engine | showCount | sample;
  const Bounds seconds{0, 1e9};
  return {
      flag(engine | showCount, "count", to.count, "print only the number of solutions"),
      option(engine | showCount, "limit", "K", to.limit, "stop after K solutions"),
      flag(check, "check", to.check, "print unique, multiple or none"),
      flag(questions, "candidates", to.candidates,
           "draw what every solution shares, and what is open"),
      flag(questions, "why", to.why, "name clues that cannot hold together"),
      flag(questions, "hints", to.hints, "solve in steps that a player can check"),
      flag(questions, "learning", to.learning,
           "make --trace and --tree show the search that learns"),
      option(sample, "sample", "K", to.sample, "print K solutions, each drawn uniformly from all"),
      option(results | print, "timeout", "SECONDS", to.timeout, "give up after that long", seconds),
      option(engine | sample, "max-nodes", "K", to.maxNodes, "give up after K nodes"),
      option(memoryCap, "max-memory", "MIB", to.maxMemory,
             concat("give up at a table of that size; the default is ", MemoryCap{}.bytes >> 20),
             {1, 1e9}),
      custom(results, "format", "F", storeFormat, formats + "; the first is the default"),
      flag(results, "stats", to.stats, "print nodes, tests and more on standard error"),
      option(search | batch | showCount | sample | threads, "threads", "T", to.threads,
             spec.allCores ? "the default is all cores, but one with --stats or --max-nodes"
                           : "the default is 1",
             {1, 4096}),
      option(results | print, "output", "FILE", to.output, "write the results to FILE"),
      option(search, "checkpoint", "FILE", to.checkpoint, "save to FILE, and resume from it"),
      option(search, "checkpoint-interval", "SECONDS", to.checkpointInterval,
             "save this often; the default is 60", seconds),
      custom(search, "shard", "I/N", storeShard, "search part I of N, counted from 1"),
      flag(search | observer, "trace", to.trace, "log each step on standard error"),
      option(search | observer, "tree", "FILE", to.tree,
             "draw the search as FILE.html or FILE.dot"),
      option(search | observer, "tree-limit", "K", to.treeLimit,
             concat("draw at most K nodes and rejected choices; the default is ", to.treeLimit),
             {1, 1e7}),
      flag(search, "estimate", to.estimate, "estimate the search instead of running it"),
      option(seed | sample, "seed", "S", to.seed, "for --estimate and other random choices"),
  };
}

// Running under MPI counts as an option here.
const Uses honouringMpi = Uses::search | Uses::showCount | Uses::print;

const std::multimap<std::string, std::vector<std::string>> commonExclusions{
    {"estimate",
     {"limit", "max-nodes", "format", "stats", "checkpoint", "shard", "trace", "tree", "threads",
      "MPI"}},
    {"trace", {"checkpoint", "shard", "threads", "MPI"}},
    {"tree", {"checkpoint", "shard", "threads", "MPI"}},
    {"MPI", {"threads"}}};

bool overlap(Uses one, Uses other) {
  return (static_cast<unsigned>(one) & static_cast<unsigned>(other)) != 0;
}

std::string spelled(const std::string& name) {
  if (name == "threads") return "more than one thread (--threads)";
  return name == "MPI" ? name : "--" + name;
}

const char* whyNotOffered(const Parameter& row, Uses uses) {
  const bool showsSteps = overlap(*row.honouredBy, Uses::observer);
  return showsSteps && overlap(uses, Uses::batch)
             ? ": it answers each puzzle as one of a batch, and keeps no record of the search"
             : "";
}

}  // namespace

OptionTable::OptionTable(const CommandSpec& spec, CommonOptions& options)
    : spec_(spec), options_(options) {
  options.format = spec.formats.front();
  std::ranges::remove_copy_if(spec.parameters, std::back_inserter(rows_), isPositional);
  // A program's own option may have the name of a common one that the program does not offer.
  for (Parameter& row : commonRows(options, spec)) {
    if (offers(row) || std::ranges::count(rows_, row.name, &Parameter::name) == 0)
      rows_.push_back(std::move(row));
  }
}

bool OptionTable::offers(const Parameter& row) const {
  const Uses uses = spec_.uses.value_or(Uses::search);
  const Uses estimates = overlap(uses, Uses::search) ? Uses::seed : Uses::nothing;
  return !row.honouredBy || overlap(*row.honouredBy, uses | estimates);
}

/// One thread asks for nothing.
bool OptionTable::asksFor(const std::string& name) const {
  if (name == "MPI") return options_.mpi;
  return given(name) && (name != "threads" || options_.threads != 1U);
}

void OptionTable::refuseAllBut(Uses uses, const std::string& what) const {
  for (const Parameter& row : rows_) {
    if (!row.honouredBy || !asksFor(row.name) || overlap(*row.honouredBy, uses)) continue;
    fail(spelled(row.name), " cannot be used with ", what);
  }
  if (options_.mpi && !overlap(honouringMpi, uses)) fail("MPI cannot be used with ", what);
}

void OptionTable::refuseConflicts() const {
  for (const Parameter& row : rows_) {
    if (spec_.uses && asksFor(row.name) && !offers(row))
      fail(spelled(row.name), " cannot be used with this command", whyNotOffered(row, *spec_.uses));
  }
  for (const auto* exclusions : {&commonExclusions, &spec_.exclusions}) {
    for (const auto& [name, others] : *exclusions) {
      for (const std::string& other : others) {
        if (asksFor(name) && asksFor(other))
          fail(spelled(other), " cannot be used with ", spelled(name));
      }
    }
  }
  if (given("checkpoint-interval") && !given("checkpoint"))
    fail("--checkpoint-interval needs --checkpoint");
  if (given("tree-limit") && !given("tree")) fail("--tree-limit needs --tree");
  if (options_.learning && !options_.stepwise()) fail("--learning needs --trace or --tree");
  if (options_.checkpoint == "-") fail("--checkpoint needs a file");
  const std::string& format = options_.format;
  if (options_.count && given("format") && format != "line" && format != "json") {
    fail("--format ", format, " cannot be used with --count");
  }
  if (options_.checkpoint && format == "svg") fail("--checkpoint cannot be used with --format svg");
}

Parameter makeFlag(std::string name, bool& target, std::string help) {
  return {.kind = Parameter::Kind::flag,
          .name = std::move(name),
          .valueName = "",
          .help = std::move(help),
          .store = [&target](const std::string& /*text*/) { target = true; },
          .show = [&target] { return target ? "yes" : "no"; }};
}

}  // namespace backtrack::cli::detail
