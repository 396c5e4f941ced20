// --count and --sample for a constraint model. Learning goes first, since it settles a hard puzzle
// with few solutions, which a table cannot.

#include <boost/multiprecision/cpp_int.hpp>

#include "puzzle/puzzle_job.hpp"
#include "run/shortcut.hpp"

namespace backtrack::cli::detail {
namespace {

using Count = boost::multiprecision::cpp_int;
using Table = Tabulation<csp::Solution, Count>;

constexpr std::uint64_t fewSolutions = 256;

std::string whyListed(bool hasOnlyCells) {
  return concat(
      hasOnlyCells ? "few subproblems are equal" : "the model has variables besides its cells",
      ", so each solution is visited");
}

/// The solutions, from a table or else from a list.
struct SolutionPool {
  Status status() const { return table ? table->status() : listing.status; }
  Stats stats() const { return table ? table->stats() : listing.stats; }
  Count count() const { return table ? table->count() : Count(listing.value.size()); }
  csp::Solution sample(Random& random) const {
    return table ? table->sample(random) : listing.value[random.below(listing.value.size())];
  }

  std::optional<Table> table{};
  Result<std::vector<csp::Solution>> listing{};
};

}  // namespace

/// What is left open of a puzzle is often a few small areas, whose counts a table multiplies.
csp::Model PuzzleJob::narrowedToCandidates(std::uint64_t decisions) {
  Limits limits = session_.limits();
  limits.nodes = std::min(limits.nodes, decisions);
  const std::vector<csp::Domain> left = csp::candidates(model_, cells_, limits).value;
  csp::Model narrowed = model_;
  for (std::size_t place = 0; place < cells_.size(); ++place)
    narrowed.require(cells_[place] >= left[place].min() && cells_[place] <= left[place].max());
  return narrowed;
}

int PuzzleJob::count() {
  session_.beginJob(Uses::list | Uses::threads | Uses::seed | Uses::memoryCap, "this count");
  Results results(session_);
  const auto countOn = [&](std::uint64_t most) {
    return visit(most, [](const csp::Solution& /*solution*/) { return true; },
                 {session_.threads()});
  };
  const csp::Answer few = countOn(fewSolutions);
  if (few.stats.solutions < fewSolutions || options_.limit == fewSolutions)
    return results.finish(few.status, few.stats);

  if (hasOnlyCells()) {
    const csp::Model narrowed = narrowedToCandidates(10 * few.stats.nodes + 100'000);
    if (const auto table = csp::tryTabulate<Count>(narrowed, session_.limits(), run_.memoryCap())) {
      return finishCount(
          session_, results,
          {isAnswer(table->status()) ? table->count().str() : "", table->status(), table->stats()});
    }
  }
  SlowNotice notice(session_, whyListed(hasOnlyCells()));
  const csp::Answer all = countOn(unlimited);
  notice.searchEnded(all.status);
  return results.finish(all.status, all.stats);
}

int PuzzleJob::sample() {
  const MemoryCap cap = run_.memoryCap();
  const auto listUpTo = [&](std::uint64_t most) {
    Result<std::vector<csp::Solution>> listing;
    const auto keep = [&](const csp::Solution& solution) {
      listing.value.push_back(solution);
      return listing.value.size() * (sizeof solution + sizeof(int) * solution.size()) < cap.bytes;
    };
    const csp::Answer all = visit(most, keep, {1});  // whose order repeats
    listing.status = all.status == Status::solutionLimit ? Status::memoryLimit : all.status;
    listing.stats = all.stats;
    return listing;
  };
  const auto fill = [&] {
    SolutionPool pool{.listing = listUpTo(fewSolutions)};
    if (pool.listing.value.size() < fewSolutions) return pool;
    if (hasOnlyCells()) {
      const csp::Model narrowed = narrowedToCandidates(10 * pool.listing.stats.nodes + 100'000);
      if (auto table = csp::tryTabulate<Count>(narrowed, session_.limits(), cap))
        return SolutionPool{std::move(table)};
    }
    SlowNotice notice(session_, whyListed(hasOnlyCells()));
    pool.listing = listUpTo(unlimited);
    notice.searchEnded(pool.listing.status);
    return pool;
  };
  return run_.sample(
      fill, [this](std::string& out, const csp::Solution& solution) { print(out, solution); });
}

}  // namespace backtrack::cli::detail
