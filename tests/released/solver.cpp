// Uses the first release's driver, as its documentation described it.

#include <backtrack/cli.hpp>
#include <backtrack/problems/queens.hpp>
#include <iostream>

using namespace backtrack;
using namespace backtrack::cli;

struct Options {
  std::string job;
  int n = 6;
  int sample = 0;
  std::vector<std::string> tags;
  bool loud = false;
};

int runJob(Run& run, const Options& options) {
  const Queens model{options.n};
  const auto lastColumn = [](const std::vector<int>& columns) { return columns.back(); };
  if (options.job == "optimize") return run.optimize(model, minimize(lastColumn));
  if (options.job == "list") return run.list(deepening(model, run.limits()));
  if (options.job == "show") {
    const Restarts restarts{.seed = run.seed()};
    return run.show([&] { return firstWithRestarts(model, restarts, run.limits()); });
  }
  if (options.job == "library") {
    const Checkpoint file("library.json", {{"n", std::to_string(options.n)}});
    const auto result = count(model, run.limits(), file.snapshot(), file.saver());
    std::cout << result.value << ' ' << toString(result.status) << '\n';
    return 0;
  }
  return run.search(model, [&](std::string& out, const Queens& solved) {
    out += std::to_string(solved.state()[0] + options.sample) + (options.loud ? "!" : "");
    for (const auto& tag : options.tags) out += tag;
  });
}

int main(int argc, char** argv) {
  Options options;
  Command command("solver", "A program of the first release.");
  command.argument("JOB", options.job, "what to do")
      .option("n", "N", options.n, "the size", {1, 12})
      .option("sample", "K", options.sample, "is added")
      .option("tag", "T", options.tags, "is appended")
      .flag("loud", options.loud, "shouts")
      .example("search", "lists")
      .treeVersion(2);
  return command.run(argc, argv, [&](Run& run) { return runJob(run, options); });
}
