#pragma once

#include <backtrack/csp/core/linear.hpp>
#include <backtrack/deadline.hpp>
#include <deque>

#include "solver/branch_and_bound.hpp"

namespace backtrack::csp::detail {

/// What a Portfolio is to do.
struct SearchTask {
  Facts assumptions{};
  View objective{};  // a constant, if any solution will do
  Linear terms{};    // which add up to it
  bool isLastQuestion = false;
  std::size_t threads = 1;
  std::uint64_t seed = 0;
  std::vector<VarId> variables{};  // that a free search branches on
  std::vector<VarId> relaxed{};    // that neighbourhoods free; none, if there are to be none
  double keptShare = 0;
};

/// Several policies, each with a search of its own, that look for ever better solutions together.
///
/// They work in rounds of a fixed amount of work, one to a thread, and those that have paid get
/// more turns. Between rounds they share solutions, bounds and short clauses. Nothing depends on
/// the clock, so a run repeats. The first member has the caller's search. The others are copies of
/// it, which are made only once the problem has proved hard.
class Portfolio {
 public:
  Portfolio(Search& search, SearchTask task);

  /// Plays one round. At `solution` there is a new best.
  Search::Verdict next(Budget& budget, const Deadline& deadline);

  const Incumbent& best() const { return *best_; }
  Value bound() const { return bound_; }
  /// After `refuted`, as in Search.
  const std::vector<std::size_t>& core() const { return core_; }

 private:
  struct Member {
    Search* search;
    std::unique_ptr<Policy> policy;
    double share;
    double leastShare;
    std::unique_ptr<Search> copy{};
    double spent = 0;  // its work, over its share
    bool knowsBest = true;
    std::vector<Facts> inbox{};
    // Of its last turn.
    Budget budget{Limits{}};
    Search::Verdict verdict{};
    std::optional<Incumbent> found{};
    std::exception_ptr error{};
  };

  bool hasObjective() const { return task_.objective.var != zero; }
  bool seeksCores() const { return isFree_ || task_.threads > 1; }
  void addMembersIfHard();
  Search& addMember(std::unique_ptr<Policy> policy, double leastShare);
  std::vector<Member*> chooseTurns();
  void takeTurn(Member& member, std::uint64_t work) const;
  bool narrowsGap(Value bound) const;
  void passOnClauses(const Member& from);
  Search::Verdict synchronize(const std::vector<Member*>& turns, Budget& budget);

  SearchTask task_;
  Index variables_;  // that all the searches have
  std::deque<Member> members_;
  BranchAndBound* first_;  // the first member's policy
  bool isFree_;
  bool hasReseededCopies_ = false;
  bool hasLnsAndCores_ = false;
  std::uint64_t workAtStart_;
  std::uint64_t workOfTurn_;
  std::optional<Incumbent> best_;
  Value bound_ = Policy::noBound;
  std::vector<std::size_t> core_;
};

}  // namespace backtrack::csp::detail
