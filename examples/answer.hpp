#pragma once

// The command line that the constraint examples share.

#include <backtrack/cli.hpp>
#include <backtrack/csp.hpp>

namespace examples {

namespace csp = backtrack::csp;
using backtrack::Picture;
using backtrack::cli::Run;
using Draw = std::function<Picture(const csp::Solution&)>;

inline backtrack::cli::Command& offerCheck(backtrack::cli::Command& command, bool& check) {
  using backtrack::cli::Uses;
  return command.uses(Uses::search | Uses::list | Uses::showCount)
      .formats({"text", "line", "json", "svg"})
      .flag("check", check, "print unique, multiple or none")
      .excludes("check", {"count", "limit", "format", "shard", "estimate"});
}

/// Lists or counts the ways to fill in `unknowns`, or says whether there is just one.
inline int answer(Run& run, const csp::Model& model, const std::vector<csp::Var>& unknowns,
                  bool check, const Draw& draw) {
  namespace printing = backtrack::printing;
  auto& options = run.options();
  if (check) options.count = true;
  const auto verdict = [](const backtrack::Result<std::uint64_t>& count) -> std::string {
    return std::array{"none", "unique", "multiple"}.at(count.value);
  };
  const auto print = [&](std::string& out, const csp::Solution& solution) {
    if (run.format() == "text")
      return printing::appendText(out, printing::drawingText(draw(solution)));
    if (run.format() == "svg") return printing::appendText(out, printing::svgPanel(draw(solution)));
    printing::defaultPrinter<std::vector<int>>(run.format())(out, solution[unknowns]);
  };

  // The plain search is a Problem like any other, so it takes every option.
  if (options.aboutTheSearch() || options.threads || options.mpi) {
    if (check) options.limit = 2;
    const auto printState = [&](std::string& out, const csp::Problem& at) {
      print(out, at.state());
    };
    return run.search(model.problem(), printState, check ? verdict : backtrack::cli::SummaryLine{});
  }
  // Learning is far quicker on a hard puzzle.
  backtrack::Limits limits = run.limits();
  if (check) limits.solutions = 2;
  auto all = csp::enumerate(model, unknowns, limits);
  if (!check) return run.list(std::move(all), print);
  return run.showCount([&]() -> backtrack::Result<std::string> {
    return {verdict({static_cast<std::uint64_t>(std::ranges::distance(all))}), all.status(),
            all.stats()};
  });
}

}  // namespace examples
