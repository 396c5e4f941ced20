#include "show/commentator.hpp"

#include "show/implication_graph.hpp"
#include "solver/learner.hpp"

namespace backtrack::csp::detail {
namespace {

using printing::concat;

std::string countText(std::uint64_t count, const char* noun) {
  return concat(count, " ", noun, count == 1 ? "" : "s");
}

}  // namespace

Commentator::Commentator(const Glossary& glossary, Observer observer, Learner& learner)
    : statement_(glossary.statement),
      observer_(std::move(observer)),
      searched_(learner.search().propagation()),
      words_(glossary, learner.images()) {
  learner.search().setObserver(*this);
}

void Commentator::tell(Scene::Kind kind, SolverStep step) {
  step.kind = kind;
  step.level = levels_.size();
  if (observer_ && !observer_(step)) observer_ = nullptr;
}

std::function<Picture()> Commentator::drawing(const TrailedStore& store, Time time) const {
  return [this, &store, time] { return layout_.draw(words_.before(store, time)); };
}

Remark Commentator::remarkOn(const Atom& fact) const {
  return Layout::remarkAt(words_.textOf(fact), layout_.homesOf(words_.shownWith({fact})));
}

std::vector<Fact> Commentator::publicFacts(const Facts& facts) const {
  std::vector<Fact> all;
  for (const Atom& fact : facts) {
    const auto own = words_.asUsers(fact);
    if (!own) return {};
    all.push_back(statement_.factOf(plainest(statement_, *own)));
  }
  return all;
}

/// Tells what has happened on the trail since the last call.
void Commentator::catchUp(const Propagation& propagation) {
  const TrailedStore& store = propagation.store();
  if (!std::exchange(hasStarted_, true)) {
    tell(Scene::Kind::start,
         {{.remark = {.text = "the solver has simplified the model", .draw = drawing(store, 0)}}});
  }
  if (!observer_) return;
  const auto parting = std::ranges::mismatch(told_, store.events(), {}, {}, &Event::fact);
  const auto common = static_cast<std::size_t>(parting.in1 - told_.begin());
  const auto kept = static_cast<Index>(std::ranges::lower_bound(levels_, common) - levels_.begin());
  if (kept < levels_.size())
    goBack(Scene::Kind::jump, store, kept, concat("back to level ", kept, ", to look elsewhere"));
  told_.resize(std::min(common, told_.size()));
  for (auto time = static_cast<Time>(told_.size()); observer_ && time < nowIn(store); ++time)
    tellEvent(propagation, time);
}

void Commentator::goBack(Scene::Kind kind, const TrailedStore& store, Index level,
                         std::string text) {
  if (level < levels_.size()) told_.resize(levels_[level]);
  levels_.resize(std::min<std::size_t>(level, levels_.size()));
  const Time time = std::min(static_cast<Time>(told_.size()), nowIn(store));
  tell(kind, {{.remark = {.text = std::move(text), .draw = drawing(store, time)}}});
}

void Commentator::tellEvent(const Propagation& propagation, Time time) {
  const TrailedStore& store = propagation.store();
  const Event& event = store.events()[time];
  const bool isDecision = event.reason.source == Reason::decision;
  if (isDecision) levels_.push_back(told_.size());
  told_.push_back(event.fact);
  if (!words_.hasMeaning(event.fact.var) && !isAlwaysTold(propagation, event.reason)) return;

  const Facts deduced = deducedBy(store, time, time);
  SolverStep step{{.remark = remarkOn(event.fact)}, publicFacts(deduced)};
  Scene::Kind kind = Scene::Kind::decide;
  if (!isDecision) {
    Facts causes;
    for (const Atom& fact : deduced) addCauses(propagation, fact, time, causes);
    const Source source = sourceOf(propagation, event.reason, event.fact);
    step.remark = blame(propagation, source, deduced, std::move(causes), time);
    step.clause = source.clause;
    kind = source.isLearnt ? Scene::Kind::reuse : Scene::Kind::deduce;
  }
  step.remark.draw = drawing(store, time + 1);
  tell(kind, std::move(step));
}

void Commentator::beforeConflict(const Propagation& propagation) {
  catchUp(propagation);
  if (observer_) atConflict_.emplace(propagation).store().watchLimits(nullptr);
}

void Commentator::afterConflict(const Propagation& propagation, std::span<const Literal> clause) {
  if (!observer_) return;
  const TrailedStore& store = propagation.store();
  Facts alternatives;
  for (const Literal literal : clause) alternatives.push_back(store.atomOf(literal));
  if (!clause.empty()) atConflict_->blameRing();  // as the search did
  const ImplicationGraph graph(*atConflict_, alternatives);
  tellConflict(graph);
  if (!clause.empty()) tellClause(graph, alternatives);
  if (store.level() >= levels_.size()) return;

  std::string text = concat("back from level ", levels_.size(), " to level ", store.level(), ", ");
  text += clause.empty()
              ? "to take the other branch"
              : concat("where clause ", learnt_, " forces ", words_.textOf(alternatives[0]));
  goBack(Scene::Kind::jump, store, store.level(), std::move(text));
}

void Commentator::tellConflict(const ImplicationGraph& graph) {
  const TrailedStore& store = atConflict_->store();
  SolverStep step;
  std::map<Atom, std::size_t> places;
  const auto placesOf = [&](const Facts& facts) {
    std::vector<std::size_t> all;
    for (const Atom& fact : facts) {
      if (places.contains(fact)) all.push_back(places[fact]);
    }
    return all;
  };
  for (const auto& [fact, stamp, causes, isPastCut] : graph.inOrder()) {
    const Event& event = store.events()[stamp.time];
    Facts unused;
    const bool isDirect = inferenceBehind(store, fact, event, unused).has_value();
    Scene::Node node{.fact = remarkOn(fact),
                     .level = stamp.level,
                     .causes = placesOf(causes),
                     .isDecision = isDirect && event.reason.source == Reason::decision,
                     .isPastCut = isPastCut,
                     .isUip = !graph.cut().empty() && fact == graph.cut()[0],
                     .isInClause = std::ranges::count(graph.cut(), fact) > 0};
    node.fact.causes = layout_.homesOf(words_.shownWith(causes));
    if (node.isDecision) {
      node.fact.detail = ", a decision";
    } else if (isDirect) {
      const Source source = sourceOf(*atConflict_, event.reason, event.fact);
      node.fact.detail = ", by " + source.text;
      if (source.rule != FlatModel::noOrigin) node.fact.rule = layout_.scopeOf({source.rule});
    } else {
      node.fact.detail = ", by the values that are left";
    }
    places[fact] = step.graph.size();
    step.graph.push_back(std::move(node));
  }

  const Source source = sourceOf(*atConflict_, store.conflict().reason, store.conflict().fact);
  Facts clash;
  explainConflict(*atConflict_, clash);
  step.remark = blame(*atConflict_, source, {}, std::move(clash), nowIn(store));
  step.clause = source.clause;
  Remark last = step.remark;
  last.text = "conflict";
  last.detail = ", in " + source.text;
  step.graph.push_back({.fact = std::move(last),
                        .level = graph.level(),
                        .causes = placesOf(graph.clash()),
                        .isPastCut = !graph.cut().empty()});
  tell(Scene::Kind::conflict, std::move(step));
}

void Commentator::tellClause(const ImplicationGraph& graph, const Facts& clause) {
  SolverStep step{{.clause = ++learnt_}, publicFacts(clause)};
  clauses_[inRisingOrder(clause)] = learnt_;
  std::string text;
  for (const Atom& fact : clause)
    text += (text.empty() ? "" : " or ") + step.parts.emplace_back(remarkOn(fact)).text;
  step.remark = Layout::remarkAt(concat("clause ", learnt_, ": ", text),
                                 layout_.homesOf(words_.shownWith(graph.cut())));
  tell(Scene::Kind::learn, std::move(step));
}

void Commentator::beforeRestart(const Propagation& propagation, Index level) {
  catchUp(propagation);
  goBack(Scene::Kind::restart, propagation.store(), level,
         concat("the search starts again from level ", level, ", with what it has learnt"));
}

void Commentator::noteSolution(const Solution& solution, const std::int64_t* cost) {
  catchUp(searched_);
  const auto draw = [&] {
    return layout_.draw([&](VarId x) {
      const Value value = solution[Expr(statement_.factOf(View{x}.equals(0)).variable())];
      return ValueSet(value, value);
    });
  };
  const std::string text = cost != nullptr ? concat("one is found that costs ", *cost)
                                           : "every variable has a value, and every rule holds";
  tell(Scene::Kind::solution, {{.remark = {.text = text, .draw = draw}}});
}

void Commentator::noteEnd(Status status, const SolverStats& stats, bool hasObjective) {
  catchUp(searched_);
  std::string verdict = "the search stops";
  if (status == Status::exhausted) {
    verdict = stats.solutions == 0 ? "there is no solution"
              : hasObjective       ? "there is no better solution"
                                   : "there is no other solution";
  }
  tell(Scene::Kind::end,
       {{.remark = {concat(verdict, ", after ", countText(stats.nodes, "decision"), " and ",
                           countText(stats.conflicts, "conflict"))}}});
}

}  // namespace backtrack::csp::detail
