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

int runCover(Run& run, const std::string& path) {
  ExactCover model(readInstance(run, path));
  const auto print = coverPrinter(run.format(), model.instance());
  const auto& options = run.options();
  if (options.sample) {
    return run.sample(
        [&, cap = run.memoryCap()] { return cover::tabulate(model, run.limits(), cap); }, print);
  }
  if (run.counting() && !options.aboutTheSearch() && !options.stats && !options.mpi) {
    auto count = cover::tryCount(model, run.limits(), run.memoryCap());
    const bool outgrewDefault = count.status == Status::memoryLimit && !options.maxMemory;
    if (count.status != Status::unfinished && !outgrewDefault) {
      return run.showCount([&] { return count; });
    }
  }
  if (options.stepwise()) {
    return run.search(ShownCover(model), [&](std::string& out, const ShownCover& solved) {
      print(out, solved.indices());
    });
  }
  if (options.checkpoint) run.identify("cover 1", {{"instance", cover::toText(model.instance())}});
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
