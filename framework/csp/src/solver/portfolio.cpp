#include "solver/portfolio.hpp"

#include <thread>

#include "solver/core_guided_search.hpp"
#include "solver/large_neighbourhood_search.hpp"

namespace backtrack::csp::detail {
namespace {

// Work, as the store counts it. A million is about a hundredth of a second.
constexpr std::uint64_t shortestTurn = 300'000;
constexpr std::uint64_t longestTurn = 3'000'000;

constexpr double largestShare = 3;

}  // namespace

Portfolio::Portfolio(Search& search, SearchTask task)
    : task_(std::move(task)),
      variables_(search.store().variables()),
      workAtStart_(search.store().work()),
      workOfTurn_(shortestTurn) {
  search.shareClauses(0);
  isFree_ = search.ordering().isFree();
  auto first = std::make_unique<BranchAndBound>(task_.assumptions, task_.objective);
  first_ = first.get();
  // The search for cores must be copied from one that has no bound yet.
  if (task_.isLastQuestion && !seeksCores()) first->makeBoundsPermanent();
  members_.push_back({&search, std::move(first), 1, 1});
}

Search::Verdict Portfolio::next(Budget& budget, const Deadline& deadline) {
  if (best_ && bound_ >= best_->cost) return Search::Verdict::refuted;
  addMembersIfHard();
  const std::vector<Member*> turns = chooseTurns();
  const std::uint64_t decisionsLeft = budget.decisions - budget.spent.nodes;
  for (std::size_t turn = 0; turn < turns.size(); ++turn) {
    Limits limits = deadline.left();
    limits.nodes = decisionsLeft / turns.size() + (turn < decisionsLeft % turns.size() ? 1 : 0);
    turns[turn]->budget = Budget(limits);
  }
  {
    std::vector<JoiningThread> others;
    for (Member* member : std::span(turns).subspan(1))
      others.emplace_back([this, member] { takeTurn(*member, workOfTurn_); });
    takeTurn(*turns.front(), workOfTurn_);
  }
  workOfTurn_ = std::min(workOfTurn_ + workOfTurn_ / 8, longestTurn);
  return synchronize(turns, budget);
}

/// A copy costs about as much as some work for each variable, so an easy problem makes none.
void Portfolio::addMembersIfHard() {
  Search& first = *members_.front().search;
  if (first.store().work() - workAtStart_ < shortestTurn + 20 * std::uint64_t{variables_}) return;
  if (!std::exchange(hasReseededCopies_, true)) {
    for (std::size_t thread = 1; thread < task_.threads; ++thread) {
      auto policy = std::make_unique<BranchAndBound>(task_.assumptions, task_.objective);
      policy->makeBoundsPermanent();
      addMember(std::move(policy), 0.05);
    }
  }
  if (!best_ || !hasObjective() || std::exchange(hasLnsAndCores_, true)) return;
  // A solution shows that the assumptions can hold, so nobody will ask which of them clash.
  const auto addOptimizer = [&](std::unique_ptr<Policy> policy, double leastShare) {
    Search& search = addMember(std::move(policy), leastShare);
    for (const Atom& assumption : task_.assumptions) search.addAxiom(assumption);
  };
  for (std::size_t count = 0; !task_.relaxed.empty() && 2 * count < task_.threads; ++count) {
    addOptimizer(
        std::make_unique<LargeNeighbourhoodSearch>(task_.relaxed, task_.keptShare, task_.objective,
                                                   Random::derive(task_.seed, members_.size())),
        0.15);
  }
  if (seeksCores())
    addOptimizer(std::make_unique<CoreGuidedSearch>(task_.terms, task_.objective), 0.05);
  if (task_.isLastQuestion && seeksCores()) {
    first_->makeBoundsPermanent();
    members_.front().knowsBest = false;
  }
}

Search& Portfolio::addMember(std::unique_ptr<Policy> policy, double leastShare) {
  Search& first = *members_.front().search;
  first.shareClauses(variables_);
  auto copy = std::make_unique<Search>(first);
  Search& search = *copy;
  search.takeExportedClauses();
  search.restart();
  search.ordering().searchFreely(task_.variables, std::nullopt,
                                 Random::derive(task_.seed, members_.size()));
  members_.push_back(
      {&search, std::move(policy), 1, leastShare, std::move(copy), members_.front().spent, !best_});
  return search;
}

/// Those that have had least of their share.
std::vector<Portfolio::Member*> Portfolio::chooseTurns() {
  std::vector<Member*> turns;
  for (Member& member : members_) turns.push_back(&member);
  std::ranges::stable_sort(turns, {}, &Member::spent);
  turns.resize(std::min(turns.size(), task_.threads));
  return turns;
}

/// It changes only that member, so that several can take their turns at once.
void Portfolio::takeTurn(Member& member, std::uint64_t work) const try {
  Search& search = *member.search;
  const std::uint64_t start = search.store().work();
  member.budget.pauseAt = start + work;
  if (!std::exchange(member.knowsBest, true)) member.policy->setIncumbent(search, *best_);
  if (!member.inbox.empty()) search.restart();
  for (const Facts& clause : std::exchange(member.inbox, {})) search.importClause(clause);

  while ((member.verdict = member.policy->next(search, member.budget)) ==
         Search::Verdict::solution) {
    if (best_ && search.store().min(task_.objective) >= best_->cost) continue;
    if (member.found && search.store().min(task_.objective) >= member.found->cost) continue;
    member.found.emplace(search.store(), variables_, task_.objective);
    // Alone, it can give each solution at once. Beside others, it would keep them waiting.
    if (members_.size() == 1 || task_.threads == 1 || !hasObjective()) break;
    member.policy->setIncumbent(search, *member.found);
  }
  member.spent += static_cast<double>(search.store().work() - start + 1) / member.share;
} catch (...) {
  member.error = std::current_exception();
}

/// A bound that only creeps does not count.
bool Portfolio::narrowsGap(Value bound) const {
  constexpr Word partsOfGap = 16;
  if (!best_ || bound <= bound_) return false;
  return width(bound_, bound) >= width(std::min(bound_, best_->cost), best_->cost) / partsOfGap;
}

/// The caller's search must stay fit for other questions, and one in a fixed order keeps its place.
void Portfolio::passOnClauses(const Member& from) {
  const std::vector<Facts> clauses = from.search->takeExportedClauses();
  for (Member& other : members_) {
    const bool listens = other.copy || (task_.isLastQuestion && other.search->ordering().isFree());
    if (&other != &from && listens)
      other.inbox.insert(other.inbox.end(), clauses.begin(), clauses.end());
  }
}

Search::Verdict Portfolio::synchronize(const std::vector<Member*>& turns, Budget& budget) {
  bool hasImproved = false;
  bool isOver = false;
  for (Member* member : turns) {
    if (member->error) std::rethrow_exception(member->error);
    budget.spent.addWork(member->budget.spent);
    const bool isOutOfItsShare =
        member->budget.status == Status::nodeLimit && budget.spent.nodes < budget.decisions;
    if (member->budget.status != Status::unfinished && !isOutOfItsShare)
      budget.status = member->budget.status;
    if (member->verdict == Search::Verdict::refuted && !std::exchange(isOver, true))
      core_ = member->search->core();

    const Value bound = member->policy->bound(*member->search);
    const bool improves = member->found && (!best_ || member->found->cost < best_->cost);
    const bool hasPaid = improves || narrowsGap(bound);
    if (improves) best_ = std::move(member->found);
    member->found.reset();
    hasImproved |= improves;
    bound_ = std::max(bound_, bound);
    member->share =
        std::clamp(member->share * (hasPaid ? 1.5 : 0.9), member->leastShare, largestShare);
    passOnClauses(*member);
  }
  if (hasImproved) {
    for (Member& member : members_) member.knowsBest = false;
  }
  if (isOver && best_) bound_ = best_->cost;
  if (hasImproved) return Search::Verdict::solution;
  return isOver ? Search::Verdict::refuted : Search::Verdict::unknown;
}

}  // namespace backtrack::csp::detail
