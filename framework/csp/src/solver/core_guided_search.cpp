#include "solver/core_guided_search.hpp"

#include "translation/linear.hpp"

namespace backtrack::csp::detail {

Search::Verdict CoreGuidedSearch::next(Search& search, Budget& budget) {
  while (true) {
    if (!assumptions_) {
      if (const auto verdict = beginQuestion(search, budget)) return *verdict;
    }
    const std::uint64_t before = budget.spent.conflicts;
    const Search::Verdict verdict = search.solve(*assumptions_, budget, conflictsLeft_);
    conflictsLeft_ -= budget.spent.conflicts - before;
    if (verdict == Search::Verdict::unknown && conflictsLeft_ > 0) return verdict;
    assumptions_.reset();
    if (verdict != Search::Verdict::refuted) askForMore();
    if (verdict == Search::Verdict::unknown) continue;
    if (verdict == Search::Verdict::solution || search.core().empty()) return verdict;

    std::vector<std::size_t> core;
    for (const std::size_t place : search.core()) core.push_back(assumed_[place]);
    shrink(search, budget, core);
    if (core.empty()) return Search::Verdict::refuted;
    relax(search, core);
  }
}

/// It gives a verdict where there is no question to ask.
std::optional<Search::Verdict> CoreGuidedSearch::beginQuestion(Search& search, Budget& budget) {
  search.assumeWherePossible({}, budget);  // which goes to the root, and propagates
  budget.status = budget.checker.check();
  if (budget.status != Status::unfinished) return Search::Verdict::unknown;
  if (search.isRefuted()) return Search::Verdict::refuted;
  if (!model_) begin(search);
  if (std::exchange(addsVariables_, false)) addVariables(search);
  if (search.isRefuted()) return Search::Verdict::refuted;
  prepareQuestion(search);
  return std::nullopt;
}

// A bound on the whole objective would turn up in the cores, and make them as large as it is.
void CoreGuidedSearch::setIncumbent(Search& search, const Incumbent& best) {
  if (best.cost >= cost_) return;
  cost_ = best.cost;
  search.ordering().guideByIncumbent(best.values, {});
}

Value CoreGuidedSearch::bound(const Search& search) const {
  return std::max(clamped(bound_), rootMin(search, objective_));
}

void CoreGuidedSearch::begin(Search& search) {
  FlatModel& model = model_.emplace(search.store());
  simplify(model, sum_);
  for (const auto& [atom, weight] : std::exchange(sum_.conditions, {}))
    sum_.add(model.viewOf(Linear(atom)), weight);
  bound_ = sum_.constant;
  for (const auto& term : sum_.numbers) {
    const View x = risingView(term);
    terms_.push_back({x, magnitude(term.weight), model.min(x)});
    bound_ += magnitude(term.weight) * model.min(x);
    leastWeight_ = std::max(leastWeight_, magnitude(term.weight));
  }
  addsVariables_ = true;
}

void CoreGuidedSearch::addVariables(Search& search) {
  for (auto& [sum, weight, least] : std::exchange(waiting_, {})) {
    const View total = model_->addVariable(clamped(least), clamped(rangeOf(*model_, sum).second));
    sum.add(total, -1);
    model_->addLinear(std::move(sum), Relation::atMost, always);
    terms_.push_back({total, weight, model_->min(total)});
  }
  search.grow([&](Propagation& propagation) {
    propagation.store().watchLimits(nullptr);
    return model_->moveInto(propagation, false);
  });
}

Atom CoreGuidedSearch::assumptionOf(const Term& term) const {
  return term.x.atMost(clamped(Wide{term.least} + term.stride - 1));
}

/// It is at the root.
void CoreGuidedSearch::prepareQuestion(Search& search) {
  const TrailedStore& store = search.store();
  std::erase_if(terms_, [](const Term& term) { return term.weight == 0; });
  for (Term& term : terms_) {
    const Value least = std::max(term.least, store.min(term.x));
    bound_ += term.weight * (Wide{least} - std::exchange(term.least, least));
  }
  if (bound_ >= cost_) search.addAxiom(never);

  const Wide gap = std::max<Wide>(cost_ - 1 - bound_, 0);
  // A hard question is left for a later one, which asks for more.
  constexpr std::uint64_t patience = 200;
  const auto isLeftOut = [&](const Term& term) {
    return term.weight < leastWeight_ || term.stride > 1;
  };
  conflictsLeft_ =
      !waiting_.empty() || std::ranges::any_of(terms_, isLeftOut) ? patience : unlimited;
  assumptions_.emplace();
  assumed_.clear();
  for (std::size_t index = 0; index < terms_.size(); ++index) {
    const Term& term = terms_[index];
    // No term may rise by more than is left between the bound and the best solution.
    const Atom affordable = term.x.atMost(clamped(term.least + gap / term.weight));
    if (!store.holds(affordable)) search.addAxiom(affordable);
    if (term.weight < leastWeight_ || store.isFixed(term.x)) continue;
    assumptions_->push_back(assumptionOf(term));
    assumed_.push_back(index);
  }
}

/// Tries briefly to do without each term.
void CoreGuidedSearch::shrink(Search& search, Budget& budget,
                              std::vector<std::size_t>& core) const {
  constexpr std::uint64_t conflictsForOne = 30;
  constexpr std::size_t longestTried = 200;
  const std::uint64_t pauseAt = std::exchange(budget.pauseAt, unlimited);
  std::size_t needed = 0;  // so many at the front
  for (std::size_t tries = 0; needed < core.size() && core.size() > 1 && tries < longestTried;
       ++tries) {
    const std::size_t tried = core.back();
    Facts others;
    for (const std::size_t index : core | std::views::take(core.size() - 1))
      others.push_back(assumptionOf(terms_[index]));
    if (search.solve(others, budget, conflictsForOne) == Search::Verdict::refuted) {
      std::vector<std::size_t> smaller;
      for (const std::size_t place : search.core()) smaller.push_back(core[place]);
      needed =
          std::ranges::count_if(search.core(), [&](std::size_t place) { return place < needed; });
      core = std::move(smaller);
    } else {
      core.pop_back();
      core.insert(core.begin() + static_cast<std::ptrdiff_t>(needed++), tried);
    }
  }
  budget.pauseAt = pauseAt;
}

void CoreGuidedSearch::relax(Search& search, const std::vector<std::size_t>& core) {
  if (core.size() == 1) {
    Term& term = terms_[core[0]];
    search.addAxiom(!assumptionOf(term));
    if (!search.store().isSmall(term.x.var))
      term.stride = std::min<Word>(2 * term.stride, valueLimit);
    return;
  }
  Core sum{{}, terms_[core[0]].weight, 0};
  Word step = valueLimit;
  for (const std::size_t index : core) {
    sum.sum.add(terms_[index].x, 1);
    sum.weight = std::min(sum.weight, terms_[index].weight);
    sum.least += terms_[index].least;
    step = std::min(step, terms_[index].stride);
  }
  for (const std::size_t index : core) terms_[index].weight -= sum.weight;
  sum.least += step;
  bound_ += sum.weight * step;
  waiting_.push_back(std::move(sum));
}

/// What was assumed has given no core, so the next question must ask for more.
void CoreGuidedSearch::askForMore() {
  bool hadStrides = false;
  for (Term& term : terms_) hadStrides |= std::exchange(term.stride, 1) > 1;
  addsVariables_ = !waiting_.empty();
  if (hadStrides || addsVariables_) return;
  Wide next = 0;
  for (const Term& term : terms_) {
    if (term.weight < leastWeight_) next = std::max(next, term.weight);
  }
  leastWeight_ = std::min(next, (leastWeight_ + 1) / 2);
}

}  // namespace backtrack::csp::detail
