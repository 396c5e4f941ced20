#pragma once

#include <backtrack/csp/answer.hpp>
#include <backtrack/csp/solver_step.hpp>

#include "search/search_observer.hpp"
#include "show/user_terms.hpp"

namespace backtrack::csp::detail {

class ImplicationGraph;
class Learner;

/// Tells an observer what the search that learns does. It only reads the search.
class Commentator final : public SearchObserver {
 public:
  using Observer = std::function<bool(const SolverStep&)>;

  /// The learner fills in the glossary, and has yet to search.
  Commentator(const Glossary& glossary, Observer observer, Learner& learner);

  void beforeDecision(const Propagation& propagation) override { catchUp(propagation); }
  void beforeConflict(const Propagation& propagation) override;
  void afterConflict(const Propagation& propagation, std::span<const Literal> clause) override;
  void beforeRestart(const Propagation& propagation, Index level) override;
  void noteSolution(const Solution& solution, const std::int64_t* cost);
  void noteEnd(Status status, const SolverStats& stats, bool hasObjective);

 private:
  /// What made a fact hold, in words that follow it.
  struct Source {
    std::string text;
    Index rule = FlatModel::noOrigin;
    std::size_t clause = 0;
    bool isLearnt = false;
  };

  static Facts inRisingOrder(Facts facts);
  /// Whether the search itself made a fact hold, and no rule.
  static bool isAlwaysTold(const Propagation& propagation, Reason reason);

  void tell(Scene::Kind kind, SolverStep step);
  void catchUp(const Propagation& propagation);
  void goBack(Scene::Kind kind, const TrailedStore& store, Index level, std::string text);
  void tellEvent(const Propagation& propagation, Time time);
  void tellConflict(const ImplicationGraph& graph);
  void tellClause(const ImplicationGraph& graph, const Facts& clause);
  Source sourceOf(const Propagation& propagation, Reason reason, const Atom& fact) const;
  Remark blame(const Propagation& propagation, const Source& source, const Facts& deduced,
               Facts causes, Time time) const;
  Remark remarkOn(const Atom& fact) const;
  std::function<Picture()> drawing(const TrailedStore& store, Time time) const;
  std::vector<Fact> publicFacts(const Facts& facts) const;

  const Statement& statement_;
  Observer observer_;  // empty once it wants no more
  const Propagation& searched_;
  UserTerms words_;
  Layout layout_{statement_};

  bool hasStarted_ = false;
  Facts told_;                       // the trail, as the observer knows it
  std::vector<std::size_t> levels_;  // where each level starts in that
  std::optional<Propagation> atConflict_;
  std::map<Facts, std::size_t> clauses_;  // the number of each, by its sorted facts
  std::size_t learnt_ = 0;
};

}  // namespace backtrack::csp::detail
