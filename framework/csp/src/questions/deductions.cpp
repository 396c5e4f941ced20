#include <numeric>
#include <set>

#include "questions/rule_finder.hpp"

namespace backtrack::csp::detail {

/// Solves as a player would: each step is the easiest that it can find.
class Deducing::Player {
 public:
  Player(const Model& model, std::vector<Var> cells, const Question& question)
      : model_(model),
        cells_(std::move(cells)),
        session_(question),
        mostSteps_(question.limits.solutions) {
    std::set<std::uint64_t> seen;
    std::erase_if(cells_, [&](const Var& cell) { return !seen.insert(cell.key()).second; });
    for (const Var& cell : cells_) known_.push_back(model.domainOf(cell));
  }

  const Deduction* next() {
    if (status_ == Status::unfinished && steps_ == mostSteps_) status_ = Status::solutionLimit;
    if (status_ != Status::unfinished) return nullptr;
    bool hasStep = false;
    const Status status = session_.run([&] { hasStep = (finder_ || begin()) && takeStep(); });
    if (!hasStep) status_ = status;
    steps_ += hasStep ? 1 : 0;
    return hasStep ? &step_ : nullptr;
  }

  Status status() const { return status_; }
  Stats stats() const { return {session_.stats().nodes, session_.stats().tests, steps_}; }

 private:
  /// A fact that holds in every solution, and is not known yet.
  struct Goal {
    std::size_t cell;
    Fact fact;
    std::size_t leastRules = 0;  // as of `losses`
    std::size_t losses = 0;
    Indices rules{};  // the fewest that were found to be enough; none before any were
  };

  /// False if there is no solution.
  bool begin() {
    const auto solution = narrowToCandidates(session_, model_, cells_, candidates_);
    if (!solution) return false;
    explainer_.emplace(solverWithSelectors(model_, selectors_));
    finder_.emplace(session_, model_, cells_, *solution);
    facts_.resize(cells_.size());
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) addGoals(cell);
    return true;
  }

  /// Of a cell with many values, the bounds are sought, and only then some holes between them.
  void addGoals(std::size_t cell) {
    constexpr std::size_t mostSingly = 32;
    const Var& x = cells_[cell];
    const Domain& known = known_[cell];
    const Domain& wanted = candidates_[cell];
    if (known == wanted) return;
    if (wanted.size() == 1) goals_.push_back({cell, equalTo(x, wanted.min())});
    if (known.size() > mostSingly && (known.min() < wanted.min() || known.max() > wanted.max())) {
      if (known.min() < wanted.min()) goals_.push_back({cell, atLeast(x, wanted.min())});
      if (known.max() > wanted.max()) goals_.push_back({cell, atMost(x, wanted.max())});
      return;
    }
    Domain doomed = known;
    for (const auto& [first, last] : wanted.runs()) doomed = doomed.without(first, last);
    for (const int value : doomed | std::views::take(mostSingly))
      goals_.push_back({cell, notEqualTo(x, value)});
  }

  bool takeStep() {
    if (goals_.empty()) return false;
    // A value tells a player more than its absence does, so it wins a tie.
    std::ranges::stable_partition(
        goals_, [](const Goal& goal) { return goal.fact.relation() == Relation::equal; });
    Goal* goal = easiestExactly();
    if (goal == nullptr) goal = &easiestFound();
    const std::size_t cell = goal->cell;
    step_ = {goal->fact, goal->rules};
    std::ranges::sort(step_.rules);
    Domain left = narrowed(known_[cell], step_.fact);
    if (left.size() == 1) step_.fact = equalTo(cells_[cell], left.min());
    step_.causes = causesOf(step_);

    known_[cell] = std::move(left);
    if (step_.fact.relation() == Relation::equal) facts_[cell].clear();
    facts_[cell].push_back(step_.fact);
    finder_->learn(cell, step_.fact);
    std::erase_if(goals_, [&](const Goal& other) {
      return other.cell == cell && narrowed(known_[cell], other.fact) == known_[cell];
    });
    if (std::ranges::count(goals_, cell, &Goal::cell) == 0) addGoals(cell);
    return true;
  }

  /// Tries all sets of one rule, then of two, and so on. It gives up once that takes too long.
  Goal* easiestExactly() {
    constexpr std::size_t alwaysTried = 2;
    constexpr std::uint64_t mostCalls = 400;
    const std::uint64_t callsBefore = session_.calls();
    for (std::size_t size = 0; size <= selectors_.size(); ++size) {
      for (Goal& goal : goals_) {
        if (goal.losses != finder_->lossesAt(goal.cell)) goal.leastRules = 0;
        if (goal.leastRules > size) continue;
        if (!goal.rules.empty() && goal.rules.size() <= size) return &goal;
        if (size > alwaysTried && session_.calls() - callsBefore > mostCalls) return nullptr;
        if (auto rules = finder_->atMost(size, goal.cell, goal.fact)) {
          goal.rules = std::move(*rules);
          return &goal;
        }
        goal.leastRules = size + 1;
        goal.losses = finder_->lossesAt(goal.cell);
      }
    }
    return nullptr;
  }

  /// Takes a proof of each goal, and shrinks the few that are smallest.
  Goal& easiestFound() {
    constexpr std::size_t mostShrunk = 8;
    Indices all(selectors_.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<Goal*> ranked;
    for (Goal& goal : goals_) {
      goal.rules = finder_->coreWithin(goal.rules.empty() ? all : goal.rules, goal.fact);
      ranked.push_back(&goal);
    }
    const auto sizeOf = [](const Goal* goal) { return goal->rules.size(); };
    std::ranges::stable_sort(ranked, {}, sizeOf);
    ranked.resize(std::min(ranked.size(), mostShrunk));
    for (Goal* goal : ranked)
      goal->rules = finder_->minimalWithin(goal->rules, goal->cell, goal->fact);
    return *std::ranges::min(ranked, {}, sizeOf);
  }

  /// Earlier facts that are enough, with none to spare.
  std::vector<Fact> causesOf(const Deduction& step) {
    std::vector<Condition> given = pick(selectors_, step.rules);
    given.push_back(!step.fact);
    const auto coreAmong = [&](const std::vector<Fact>& facts) -> std::optional<std::vector<Fact>> {
      std::vector<Condition> assumptions = given;
      assumptions.insert(assumptions.end(), facts.begin(), facts.end());
      const Answer answer = session_.ask(*explainer_, Assume{std::move(assumptions)});
      if (answer.value) return std::nullopt;
      std::vector<Fact> core;
      for (const std::size_t place : answer.core) {
        if (place >= given.size()) core.push_back(facts[place - given.size()]);
      }
      return core;
    };
    std::vector<Fact> causes;
    for (const std::vector<Fact>& facts : facts_)
      causes.insert(causes.end(), facts.begin(), facts.end());
    causes = coreAmong(causes).value();
    for (const Fact& tried : std::vector(causes)) {
      std::vector<Fact> others = causes;
      if (std::erase(others, tried) == 0) continue;
      if (auto core = coreAmong(others)) causes = std::move(*core);
    }
    return causes;
  }

  Model model_;
  std::vector<Var> cells_;
  SolverSession session_;
  std::uint64_t mostSteps_;
  std::vector<Domain> known_;
  std::vector<Domain> candidates_;
  std::vector<std::vector<Fact>> facts_;  // what earlier steps said of each cell
  std::vector<Goal> goals_;
  std::optional<RuleFinder> finder_;
  std::vector<Condition> selectors_;
  std::optional<Solver> explainer_;  // it knows no facts, so it can tell which are needed
  Deduction step_;
  std::uint64_t steps_ = 0;
  Status status_ = Status::unfinished;
};

Deducing::Deducing(const Model& model, const std::vector<Var>& cells, const Question& question)
    : player_(std::make_unique<Player>(model, cells, question)) {}
Deducing::~Deducing() = default;

const Deduction* Deducing::next() { return player_->next(); }
Status Deducing::status() const { return player_->status(); }
Stats Deducing::stats() const { return player_->stats(); }

}  // namespace backtrack::csp::detail
