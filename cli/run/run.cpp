#include <backtrack/cli/run.hpp>

#include "inspection.hpp"
#include "listing.hpp"
#include "session.hpp"

namespace backtrack::cli {

const std::string& Run::format() const { return session_.options.format; }
bool Run::counting() const { return session_.options.count; }
Limits Run::limits() const { return session_.limits(); }

Threads Run::threads() {
  session_.honoursThreads = true;
  return {session_.threads()};
}

std::uint64_t Run::seed() {
  session_.honoursSeed = true;
  if (session_.given("seed")) session_.identity["seed"] = std::to_string(session_.options.seed);
  return session_.options.seed;
}

detail::OptionalInspector Run::observer() {
  if (!inspection_) inspection_ = std::make_shared<detail::Inspection>(session_, 1);
  return {inspection_->inspector(0)};
}

int Run::execute(const detail::Job& job) { return detail::execute(session_, job); }

int Run::drain(bool printable, const std::function<bool(std::string&)>& printNext,
               const std::function<std::pair<Status, Stats>()>& outcome) {
  const std::string what = "a search that depends on what it has found so far";
  session_.refuseScheduling(what);
  if (!inspection_) session_.refuse({"trace", "tree"}, "this search");
  if (!printable && !counting()) {
    detail::fail("the state cannot be printed: give it an operator<<, or pass a printer");
  }
  if (!session_.honoursSeed) session_.refuse({"seed"}, "this search");
  if (!session_.honoursThreads && session_.options.threads > 1U) {
    detail::fail("--threads cannot be used with ", what);
  }

  detail::Listing listing(session_.options, session_.console, counting() ? "line" : format());
  std::uint64_t printed = 0;
  const std::uint64_t limit = session_.options.limit.value_or(unlimited);
  try {
    for (std::string text; printed < limit && printNext(text); text.clear(), ++printed) {
      if (!counting()) listing.writeOne(text);
    }
  } catch (const detail::ClosedPipe&) {
    if (inspection_) inspection_->writeTree();
    throw;
  }
  auto [status, stats] = outcome();
  if (printed == limit) status = Status::solutionLimit;
  if (counting() && (status == Status::exhausted || status == Status::solutionLimit)) {
    listing.writeOne(std::to_string(printed));
  }
  listing.close();
  if (inspection_) inspection_->writeTree();
  return session_.conclude({status, stats, inspection_ ? inspection_->levels() : LevelStats()},
                           !counting());
}

}  // namespace backtrack::cli
