#include "solver/team.hpp"

#include <thread>

#include "solver/cores.hpp"
#include "solver/neighbourhoods.hpp"

namespace backtrack::csp::detail {
namespace {

// Work, as the store counts it. A million is about a hundredth of a second.
constexpr std::uint64_t shortestTurn = 300'000;
constexpr std::uint64_t longestTurn = 3'000'000;

constexpr double largestShare = 3;

}  // namespace

Team::Team(Search& search, Mission mission)
    : mission_(std::move(mission)),
      variables_(search.store().variables()),
      workAtStart_(search.store().work()),
      workOfTurn_(shortestTurn) {
  search.shareClauses(0);
  isFree_ = search.ordering().isFree();
  auto first = std::make_unique<Improvement>(mission_.assumptions, mission_.objective);
  first_ = first.get();
  // The search for cores must be copied from one that has no bound yet.
  if (mission_.isLastQuestion && !seeksCores()) first->ruleOutForGood();
  members_.push_back({&search, std::move(first), 1, 1});
}

Search::Verdict Team::next(Budget& budget, const Deadline& deadline) {
  if (best_ && bound_ >= best_->cost) return Search::Verdict::refuted;
  recruit();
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
  return meet(turns, budget);
}

/// A copy costs about as much as some work for each variable, so an easy problem makes none.
void Team::recruit() {
  Search& first = *members_.front().search;
  if (first.store().work() - workAtStart_ < shortestTurn + 20 * std::uint64_t{variables_}) return;
  if (!std::exchange(hasRacers_, true)) {
    for (std::size_t racer = 1; racer < mission_.threads; ++racer) {
      auto policy = std::make_unique<Improvement>(mission_.assumptions, mission_.objective);
      policy->ruleOutForGood();
      addMember(std::move(policy), 0.05);
    }
  }
  if (!best_ || !hasObjective() || std::exchange(hasSpecialists_, true)) return;
  // A solution shows that the assumptions can hold, so nobody will ask which of them clash.
  const auto addSpecialist = [&](std::unique_ptr<Policy> policy, double leastShare) {
    Search& search = addMember(std::move(policy), leastShare);
    for (const Atom& assumption : mission_.assumptions) search.addAxiom(assumption);
  };
  for (std::size_t count = 0; !mission_.relaxed.empty() && 2 * count < mission_.threads; ++count) {
    addSpecialist(
        std::make_unique<Neighbourhoods>(mission_.relaxed, mission_.keptShare, mission_.objective,
                                         Random::derive(mission_.seed, members_.size())),
        0.15);
  }
  if (seeksCores())
    addSpecialist(std::make_unique<Cores>(mission_.terms, mission_.objective), 0.05);
  if (mission_.isLastQuestion && seeksCores()) {
    first_->ruleOutForGood();
    members_.front().knowsBest = false;
  }
}

Search& Team::addMember(std::unique_ptr<Policy> policy, double leastShare) {
  Search& first = *members_.front().search;
  first.shareClauses(variables_);
  auto copy = std::make_unique<Search>(first);
  Search& search = *copy;
  search.takeSharedClauses();
  search.restart();
  search.ordering().searchFreely(mission_.variables, std::nullopt,
                                 Random::derive(mission_.seed, members_.size()));
  members_.push_back(
      {&search, std::move(policy), 1, leastShare, std::move(copy), members_.front().spent, !best_});
  return search;
}

/// Those that have had least of their share.
std::vector<Team::Member*> Team::chooseTurns() {
  std::vector<Member*> turns;
  for (Member& member : members_) turns.push_back(&member);
  std::ranges::stable_sort(turns, {}, &Member::spent);
  turns.resize(std::min(turns.size(), mission_.threads));
  return turns;
}

/// It changes only that member, so that several can take their turns at once.
void Team::takeTurn(Member& member, std::uint64_t work) const try {
  Search& search = *member.search;
  const std::uint64_t start = search.store().work();
  member.budget.pauseAt = start + work;
  if (!std::exchange(member.knowsBest, true)) member.policy->beat(search, *best_);
  if (!member.inbox.empty()) search.restart();
  for (const Facts& clause : std::exchange(member.inbox, {})) search.addSharedClause(clause);

  while ((member.verdict = member.policy->next(search, member.budget)) ==
         Search::Verdict::solution) {
    if (best_ && search.store().min(mission_.objective) >= best_->cost) continue;
    if (member.found && search.store().min(mission_.objective) >= member.found->cost) continue;
    member.found.emplace(search.store(), variables_, mission_.objective);
    // Alone, it can give each solution at once. Beside others, it would keep them waiting.
    if (members_.size() == 1 || mission_.threads == 1 || !hasObjective()) break;
    member.policy->beat(search, *member.found);
  }
  member.spent += static_cast<double>(search.store().work() - start + 1) / member.share;
} catch (...) {
  member.error = std::current_exception();
}

/// A bound that only creeps does not count.
bool Team::narrowsGap(Value bound) const {
  constexpr Word partsOfGap = 16;
  if (!best_ || bound <= bound_) return false;
  return width(bound_, bound) >= width(std::min(bound_, best_->cost), best_->cost) / partsOfGap;
}

/// The caller's search must stay fit for other questions, and one in a fixed order keeps its place.
void Team::passOnClauses(const Member& from) {
  const std::vector<Facts> clauses = from.search->takeSharedClauses();
  for (Member& other : members_) {
    const bool listens =
        other.copy || (mission_.isLastQuestion && other.search->ordering().isFree());
    if (&other != &from && listens)
      other.inbox.insert(other.inbox.end(), clauses.begin(), clauses.end());
  }
}

Search::Verdict Team::meet(const std::vector<Member*>& turns, Budget& budget) {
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
