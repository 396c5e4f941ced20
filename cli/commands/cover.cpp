#include <algorithm>
#include <backtrack/problems/exact_cover/merged.hpp>
#include <backtrack/problems/exact_cover/text.hpp>

#include "commands.hpp"
#include "shown_cover.hpp"

namespace backtrack::commands {
namespace {

using OptionNumbers = std::vector<std::size_t>;

cover::Instance readInstance(Run& run, const std::string& path) {
  const auto input = run.open(path);
  try {
    return cover::read(input->stream(), [&](std::size_t line, const std::string& warning) {
      run.message(concat(input->name(), ": line ", line, ": warning: ", warning));
    });
  } catch (const InputError& error) {
    refuse(input->name(), ": ", error.what());
  }
}

Printer<OptionNumbers> coverPrinter(const std::string& format, const cover::Instance& instance) {
  const auto print = printing::defaultPrinter<OptionNumbers>(format);
  return [&instance, print, asText = format == "options"](std::string& out, OptionNumbers options) {
    std::ranges::sort(options);
    for (const char* separator = ""; auto& option : options) {
      if (asText) out.append(std::exchange(separator, "\n")).append(instance.optionText(option));
      ++option;
    }
    if (!asText) print(out, options);
  };
}

/// Whether to go on with the plain search after merging has reached a limit. It says why, or why
/// not.
bool fallsBack(Run& run, const ExactCover& model, Status status) {
  constexpr long double hopelessNodes = 1e14;  // years, at a million a second
  const cli::CommonOptions& options = run.options();
  const bool outgrewDefault = status == Status::memoryLimit && !options.maxMemory;
  // The search can save its progress, so a run that is repeated with that timeout gets somewhere.
  if (!outgrewDefault && (status != Status::timeLimit || !options.checkpoint)) return false;

  Limits limits = run.limits();
  limits.nodes = 20'000;
  if (!outgrewDefault) limits.time = Seconds(0.2);  // the time is up already
  const Estimate search = estimate(model, {.limits = limits});
  long double nodes = search.nodes.value;
  const auto wanted = static_cast<long double>(options.limit.value_or(0));
  if (options.limit && search.solutions.value > wanted) nodes *= wanted / search.solutions.value;
  const bool isHopeless = nodes > hopelessNodes;
  if (outgrewDefault && isHopeless) {
    run.message(
        concat("visiting each cover is hopeless, so give merging more than the default "
               "--max-memory of ",
               run.memoryCap().bytes >> 20, " MiB"));
  } else if (outgrewDefault) {
    run.message(
        "merging has run out of memory, so this falls back on visiting each cover; "
        "a larger --max-memory may be quicker");
  }
  return !isHopeless;
}

cover::Covers tabulateCovers(Run& run, const ExactCover& model, MemoryCap cap) {
  cover::Covers merged = cover::tabulate(model, run.limits(), cap);
  if (!fallsBack(run, model, merged.status())) return merged;
  return backtrack::tabulate<cover::Count>(model, run.limits(), cap);
}

/// What a checkpoint holds a digest of. Stored ones have no bar after the last item.
std::string checkpointText(const cover::Instance& instance) {
  std::string text = cover::toText(instance);
  const std::size_t end = text.find('\n');
  if (text.substr(0, end).ends_with(" |")) text.erase(end - 2, 2);
  return text;
}

int runCover(Run& run, const std::string& path) {
  ExactCover model(readInstance(run, path));
  const auto print = coverPrinter(run.format(), model.instance());
  const auto& options = run.options();
  if (options.sample)
    return run.sample([&, cap = run.memoryCap()] { return tabulateCovers(run, model, cap); },
                      print);

  const auto merge = [&] {
    auto count = cover::tryCount(model, run.limits(), run.memoryCap());
    if (fallsBack(run, model, count.status)) count.status = Status::unfinished;
    return count;
  };
  if (run.counting() && !options.aboutTheSearch() && !options.stats && !options.mpi) {
    // With no stored tree at stake, the search can start below the options that merging forced.
    auto count = merge();
    if (count.status != Status::unfinished) return run.showCount([&] { return count; });
  } else if (run.shortcut("merging", merge)) {
    run.memoryCap();  // so that --max-memory is accepted
  }

  if (options.stepwise()) {
    return run.search(
        ShownCover(options.tree ? withLegibleNames(model) : model),
        [&](std::string& out, const ShownCover& solved) { print(out, solved.indices()); });
  }
  if (options.checkpoint) run.identify("cover 1", {{"instance", checkpointText(model.instance())}});
  return run.search(
      model, [&](std::string& out, const ExactCover& solved) { print(out, solved.state()); });
}

}  // namespace

int coverCommand(int argc, const char* const* argv) {
  std::optional<std::string> path;
  Command command("backtrack cover",
                  "Finds the sets of options that cover each primary item exactly once.\n"
                  "The formats `line` and `json` give the options' numbers, from 1.");
  command.allCores()
      .uses(Uses::tabulate)
      .argument("FILE", path,
                "in Knuth's DLX format, or a 0/1 matrix; absent or - for standard input")
      .formats({"options", "line", "json"})
      .example("pentominoes.dlx --count", "the number of solutions")
      .example("puzzle.dlx --sample 3 --seed 1", "three solutions, each drawn uniformly from all")
      .example("puzzle.dlx --limit 1", "the options of the first");
  return command.run(argc, argv, [&](Run& run) { return runCover(run, path.value_or("-")); });
}

}  // namespace backtrack::commands
