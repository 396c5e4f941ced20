#include "puzzle/puzzle_job.hpp"

#include <backtrack/cli/command.hpp>

#include "io/errors.hpp"
#include "puzzle/projected.hpp"
#include "run/shortcut.hpp"

namespace backtrack::cli {
namespace detail {
namespace {

std::string verdictOf(const Result<std::uint64_t>& count) {
  return std::array{"none", "unique", "multiple"}.at(count.value);
}

}  // namespace

PuzzleJob::PuzzleJob(Run& run, Session& session, const csp::Puzzle& puzzle)
    : run_(run),
      session_(session),
      options_(session.options),
      puzzle_(puzzle),
      model_(puzzle.withClues()),
      cells_(puzzle.unknowns()) {}

int PuzzleJob::run() {
  refuseConflicts();
  session_.ask(Uses::check | Uses::questions);
  if (options_.asksAQuestion()) return answer();
  if (options_.sample) return sample();
  if (options_.check) {
    options_.count = true;
    options_.limit = 2;
  }
  if (model_.hasObjective() && !options_.count) return optimize();
  if (options_.learning) return list();
  if (needsPlainSearch()) return searchPlainly();
  return options_.count && !options_.check ? count() : list();
}

void PuzzleJob::refuseConflicts() const {
  std::vector<std::string> jobs;
  for (const auto& [isAsked, name] : {std::pair(options_.check, "--check"),
                                      {options_.candidates, "--candidates"},
                                      {options_.why, "--why"},
                                      {options_.hints, "--hints"},
                                      {options_.count, "--count"},
                                      {options_.sample.has_value(), "--sample"}}) {
    if (isAsked) jobs.emplace_back(name);
  }
  if (jobs.size() > 1) fail(jobs[1], " cannot be used with ", jobs[0]);
  const auto refuse = [&](const char* option) {
    if (run_.given(option)) fail("--", option, " cannot be used with ", jobs[0]);
  };
  if (options_.check || options_.candidates || options_.why) refuse("limit");
  if (options_.asksAQuestion() || options_.sample) refuse("learning");
  if (options_.hints) refuse("trace");
  if (options_.check) std::ranges::for_each(std::array{"format", "shard", "estimate"}, refuse);
  if (options_.format != "svg") return;
  if (options_.why || options_.hints) fail("--format svg cannot be used with ", jobs[0]);
  if (!model_.drawing()) fail("--format svg needs a model that has a drawing");
}

/// Only the plain search has a tree that can be saved, split and shown.
bool PuzzleJob::needsPlainSearch() const {
  return options_.checkpoint || options_.shard || options_.estimate || options_.stepwise() ||
         options_.mpi;
}

bool PuzzleJob::hasOnlyCells() const {
  std::set<std::uint64_t> keys;
  for (const csp::Var& cell : cells_) keys.insert(cell.key());
  return keys.size() == model_.variables().size();
}

void PuzzleJob::print(std::string& out, const csp::Solution& solution) const {
  if (options_.format != "line" && options_.format != "json") {
    out += drawn(csp::Known(solution));
    return;
  }
  printing::defaultPrinter<std::vector<int>>(options_.format)(out, solution[cells_]);
}

/// A model with no drawing gets a line for each cell.
std::string PuzzleJob::drawn(const csp::Known& known) const {
  if (options_.format == "svg") return printing::svgPanel(model_.drawing()(known));
  if (model_.drawing()) return printing::drawingText(model_.drawing()(known));
  std::string text;
  for (const csp::Var& cell : cells_)
    text +=
        concat(text.empty() ? "" : "\n", model_.nameOf(cell), " = ", csp::cellOf(known[cell]).text);
  return text;
}

OnProgress PuzzleJob::progress() const {
  if (!session_.console.isTerminal()) return {};
  return {[this](const Progress& now) { session_.showProgress(now); }};
}

csp::Answer PuzzleJob::visit(std::uint64_t most,
                             const std::function<bool(const csp::Solution&)>& take,
                             Threads threads) {
  Limits limits = session_.limits();
  limits.solutions = std::min(limits.solutions, most);
  const csp::Seed seed{options_.seed.value_or(0)};
  if (watching_) return csp::forEach(model_, cells_, take, *watching_, limits, seed, progress());
  return csp::forEach(model_, cells_, take, limits, threads, seed, progress());
}

int PuzzleJob::list() {
  session_.beginJob(Uses::list | Uses::threads | Uses::seed | Uses::observer, "a listing");
  if (options_.learning) watching_ = {&session_.inspection.addForScenes("--learning")};
  Results results(session_);
  const auto write = [&](const csp::Solution& solution) {
    if (options_.count) return true;
    std::string entry;
    print(entry, solution);
    results.writeEntry(entry);
    return true;
  };
  const csp::Answer all = visit(unlimited, write, {session_.threads()});
  return results.finish(all.status, all.stats, options_.check ? verdictOf : SummaryLine());
}

int PuzzleJob::optimize() {
  session_.beginJob(Uses::list | Uses::threads | Uses::seed | Uses::observer,
                    "a search for the best solution");
  // Only the search that learns finds the best, so that is the one to show.
  options_.learning = options_.stepwise();
  if (options_.learning) watching_ = {&session_.inspection.addForScenes("an objective")};
  Results results(session_);
  const csp::Seed seed{options_.seed.value_or(0)};
  const csp::Answer best =
      watching_
          ? csp::solve(model_, *watching_, session_.limits(), seed, progress())
          : csp::solve(model_, session_.limits(), Threads{session_.threads()}, seed, progress());
  if (best.value) {
    std::string entry;
    if (options_.format == "json") {
      print(entry = concat(R"({"cost":)", best.cost, R"(,"bound":)", best.bound, R"(,"solution":)"),
            *best.value);
      entry += '}';
    } else {
      if (options_.format == "line") entry = concat(best.cost, ": ");
      print(entry, *best.value);
      if (options_.format != "line" && options_.format != "svg") {
        entry += concat("\ncost ", best.cost);
        entry += best.cost == best.bound ? ", which is the best"
                                         : concat(", and none is better than ", best.bound);
      }
    }
    results.writeEntry(entry);
  }
  return results.finish(best.status, best.stats);
}

int PuzzleJob::searchPlainly() {
  session_.identity["--check"] = options_.check ? "yes" : "no";
  const std::string option = options_.checkpoint ? "--checkpoint" : optionAgainstShortcut(options_);
  SlowNotice notice(
      session_,
      options_.estimate
          ? ""
          : option + " keeps to the plain search; without it, learning may be far quicker");
  const auto printState = [this](std::string& out, const csp::Problem& at) {
    print(out, at.state());
  };
  const SummaryLine summary = options_.check ? verdictOf : SummaryLine();
  if (hasOnlyCells()) return run_.search(model_.problem(), printState, summary);
  return run_.search(Projected(model_, cells_), printState, summary);
}

}  // namespace detail

int Run::solve(const csp::Puzzle& puzzle) {
  return detail::PuzzleJob(*this, session_, puzzle).run();
}

int Command::solve(int argc, const char* const* argv,
                   const std::function<csp::Puzzle()>& makePuzzle) {
  if (spec_.formats.empty()) spec_.formats = {"text", "line", "json", "svg"};
  return uses(Uses::solve).run(argc, argv, [&](Run& run) { return run.solve(makePuzzle()); });
}

}  // namespace backtrack::cli
