#pragma once

#include <map>
#include <set>

#include "show/justification.hpp"
#include "show/layout.hpp"
#include "show/path_with_reasons.hpp"

namespace backtrack::csp::detail {

/// Puts the last level of a path into words. It passes over the variables that expressions
/// introduce, since the user has no names for those.
class Narrator {
 public:
  Narrator(const Statement& statement, const Layout& layout, const PathWithReasons& path)
      : statement_(statement), layout_(layout), path_(path), store_(path.store()) {}

  std::vector<Remark> forced() const {
    std::vector<Remark> remarks;
    if (store_.level() == 0) remarks = restrictions([](VarId /*x*/) { return true; });
    std::set<VarId> summarized;
    for (const Narrowing& narrowing : path_.narrowings()) {
      if (!isNamed(narrowing.var)) continue;
      if (path_.isSlow()) {
        if (summarized.insert(narrowing.var).second) remarks.push_back(summarize(narrowing));
      } else if (!isChoice(narrowing) || !consequenceOf(narrowing).empty()) {
        remarks.push_back(tellAsStep(narrowing));
      }
    }
    return remarks;
  }

  /// The steps of this level that the conflict rests on, each with its causes, and the conflict.
  std::vector<Remark> failure() const {
    const Facts clash = namedFacts(path_.causesOfConflict());
    const Chain chain = path_.isSlow() ? Chain() : chainBehind(clash);
    const Index origin = path_.originOf(store_.conflict().reason, store_.conflict().fact);
    if (origin == FlatModel::noOrigin) return {failureWithoutConstraint()};

    std::vector<Remark> remarks;
    if (store_.level() == 0) {
      // The translation has worked these into the constraints, so explanations may not name them.
      std::set<VarId> involved;
      addVariablesOf(origin, involved);
      for (const auto& [step, link] : chain) addVariablesOf(step->origin, involved);
      for (const Restriction& one : path_.restrictions() | std::views::reverse) {
        if (involved.contains(one.var)) addVariablesOf(one.origin, involved);
      }
      remarks = restrictions([&](VarId x) { return involved.contains(x); });
    }
    for (const auto& [step, link] : chain) remarks.push_back(tell(*step, link));

    const std::vector<Index> rules =
        path_.withPartners(path_.failedInARing() ? path_.ringOrigins() : std::vector{origin});
    Remark& last = remarks.emplace_back(Remark{rulesText(statement_, rules) + " cannot hold"});
    if (rules.size() > 1) last.text += " together";
    const bool isUntold = path_.isSlow() && !path_.failedInARing();
    last.text += isUntold ? " after many steps" : sinceText(statement_, clash);
    last = Layout::remarkAt(last.text, layout_.homesOf(clash));
    last.rule = layout_.scopeOf(rules);
    last.detail =
        prefixed(": ", Justification(statement_, before(nowIn(store_))).forConflict(origin));
    return remarks;
  }

  /// The picture with the last choice made, and nothing deduced from it.
  std::function<Picture()> opening() const {
    if (store_.level() == 0)
      return drawing([&all = statement_.domains](VarId x) { return all[x - 1]; });
    const auto first = static_cast<Time>(store_.firstEventOf(store_.level()));
    return drawing(before(std::min(first + 1, nowIn(store_))));
  }

 private:
  using Narrowing = PathWithReasons::Narrowing;

  struct Link {
    Facts causes{};
    bool givesValue = false;  // the value that the step leaves is worth telling
  };
  using Chain = std::map<const Narrowing*, Link>;  // in order, since they lie in one vector

  // These two outlive the narrator, but not the node.
  ValuesOf before(Time time) const {
    return [&store = store_, time](VarId x) { return valuesAt(store, time, x); };
  }
  std::function<Picture()> drawing(ValuesOf values) const {
    return [&layout = layout_, values = std::move(values)] { return layout.draw(values); };
  }

  bool isNamed(VarId x) const { return x != zero && x <= statement_.size(); }
  static bool isChoice(const Narrowing& step) { return step.origin == FlatModel::noOrigin; }

  std::string namesOf(const std::vector<Index>& origins) const {
    return rulesText(statement_, path_.withPartners(origins));
  }

  void addVariablesOf(Index origin, std::set<VarId>& variables) const {
    if (origin == FlatModel::noOrigin) return;
    for (const Index rule : path_.withPartners({{origin}}))
      detail::addVariablesOf(*statement_.constraints[rule], variables);
  }

  std::string soText(VarId x, Value value) const {
    return ", so " + factText(statement_, View{x}.equals(value));
  }

  /// "x = 3", or "x can be 1 or 3".
  std::string domainText(VarId x, const ValueSet& values) const {
    if (isSingle(values)) return factText(statement_, View{x}.equals(values.min()));
    return optionsText(statement_, x, values);
  }

  /// What the translation took from the domains. A restriction without a fact does not record which
  /// values it took, so those are told together, at the variable's last restriction.
  template <std::predicate<VarId> Wanted>
  std::vector<Remark> restrictions(Wanted wanted) const {
    std::map<VarId, const Restriction*> lasts;
    for (const Restriction& one : path_.restrictions()) lasts[one.var] = &one;

    std::map<VarId, ValueSet> domains;
    std::map<VarId, std::vector<Index>> untold;
    // For each variable, its domain after each remark on it.
    const auto history = std::make_shared<std::map<std::pair<VarId, std::size_t>, ValueSet>>();
    std::vector<Remark> remarks;
    for (const Restriction& one : path_.restrictions()) {
      const VarId x = one.var;
      if (!wanted(x)) continue;
      ValueSet& left = domains.try_emplace(x, statement_.domains[x - 1]).first->second;
      const auto narrow = [&](const ValueSet& after, std::string text) {
        const auto isLost = [&](Value v) { return left.contains(v) && !after.contains(v); };
        Remark& remark = remarks.emplace_back(layout_.remarkOn(x, std::move(text), isLost));
        if (one.origin != FlatModel::noOrigin) remark.rule = layout_.scopeOf({one.origin});
        left = (*history)[{x, remarks.size()}] = after;
        remark.draw = drawing([history, told = remarks.size(), &all = statement_.domains](VarId y) {
          const auto next = history->upper_bound({y, told});
          const bool isNarrowed = next != history->begin() && std::prev(next)->first.first == y;
          return isNarrowed ? std::prev(next)->second : all[y - 1];
        });
      };
      const std::string by = ", by " + namesOf({one.origin});
      if (one.fact) {
        const Atom fact = plainest(statement_, *one.fact);
        const ValueSet after = satisfying(left, fact);
        const bool fixes = isSingle(after) && fact.relation != Relation::equal;
        narrow(after, factText(statement_, fact) + by + (fixes ? soText(x, after.min()) : ""));
      } else {
        untold[x].push_back(one.origin);
        if (lasts[x] != &one) narrow(left, statement_.nameOf(x) + " is narrowed" + by);
      }
      if (lasts[x] == &one && !untold[x].empty()) {
        const ValueSet& after = store_.initial(x);
        narrow(after, domainText(x, after) + ", by " + namesOf(untold[x]));
      }
    }
    return remarks;
  }

  Facts deductionsOf(const Narrowing& step) const {
    return deducedBy(store_, step.first, step.last);
  }

  /// ", so x = 3" where the step leaves one value, and does not say so itself.
  std::string consequenceOf(const Narrowing& step) const {
    const Past after(store_, step.last + 1);
    const Atom first = plainest(statement_, store_.events()[step.first].fact);
    const bool isNews = after.isFixed({step.var}) && first.relation != Relation::equal;
    return isNews ? soText(step.var, after.minOf(step.var)) : "";
  }

  Remark tell(const Narrowing& step, const Link& link) const {
    const Facts deductions = deductionsOf(step);
    std::string text = deductionText(statement_, deductions);
    text += isChoice(step) ? " is chosen" : ", by " + namesOf({step.origin});
    text += sinceText(statement_, link.causes) + (link.givesValue ? consequenceOf(step) : "");
    Remark remark = remarkOnLoss(step.var, text, step.first, step.last + 1);
    if (isChoice(step)) return remark;
    remark.rule = layout_.scopeOf(path_.withPartners({{step.origin}}));
    remark.causes = layout_.homesOf(link.causes);
    const Justification justification(statement_, before(step.first));
    remark.detail = prefixed(": ", justification.forDeduction(step.origin, deductions));
    return remark;
  }

  /// A trace of every deduction would be too long with their causes, so those are a detail.
  Remark tellAsStep(const Narrowing& step) const {
    Remark remark = tell(step, {.givesValue = true});
    const Facts causes = causesOf(step);
    remark.causes = layout_.homesOf(causes);
    const std::string since = sinceText(statement_, causes);
    const std::string grounds = since + remark.detail;
    if (!grounds.empty()) remark.detail = " (" + grounds.substr(2) + ")";
    remark.draw = drawing(before(step.last + 1));
    return remark;
  }

  Facts causesOf(const Narrowing& step) const {
    Facts causes;
    for (const Atom& deduction : deductionsOf(step))
      std::ranges::copy(path_.causesOf(deduction), std::back_inserter(causes));
    causes = namedFacts(std::move(causes));
    std::erase_if(causes, [&](const Atom& cause) { return stepBehind(cause) == &step; });
    return causes;
  }

  Remark summarize(const Narrowing& first) const {
    const VarId x = first.var;
    return remarkOnLoss(x, domainText(x, store_.valuesOf(x)) + ", after many steps", first.first,
                        static_cast<Time>(store_.events().size()));
  }

  Remark remarkOnLoss(VarId x, std::string text, Time from, Time to) const {
    const auto isLost = [&](Value value) {
      return Past(store_, from).has(x, value) && !Past(store_, to).has(x, value);
    };
    return layout_.remarkOn(x, std::move(text), isLost);
  }

  Remark failureWithoutConstraint() const {
    const auto empty = std::ranges::find_if(statement_.domains, &ValueSet::empty);
    if (empty == statement_.domains.end()) return {"the choice is ruled out already"};
    const auto x = static_cast<VarId>(empty - statement_.domains.begin() + 1);
    return Layout::remarkAt(statement_.nameOf(x) + " has no values", layout_.homesOf(std::set{x}));
  }

  /// Replaces each fact about an unnamed variable by its causes.
  Facts namedFacts(Facts facts) const {
    Facts named;
    std::set<Atom> seen;
    for (std::size_t index = 0; index < facts.size(); ++index) {
      const Atom fact = facts[index];
      if (fact.var == zero || !seen.insert(fact).second) continue;
      if (isNamed(fact.var)) {
        named.push_back(fact);
      } else if (store_.stampOf(fact).time >= 0) {
        std::ranges::copy(path_.causesOf(fact), std::back_inserter(facts));
      }
    }
    return named;
  }

  /// The step of this level at which the fact came to hold, if there is one.
  const Narrowing* stepBehind(const Atom& fact) const {
    const auto [time, level] = store_.stampOf(fact);
    if (time < 0 || level < store_.level()) return nullptr;
    return &*std::ranges::lower_bound(path_.narrowings(), time, {}, &Narrowing::last);
  }

  Chain chainBehind(Facts pending) const {
    Chain chain;
    while (!pending.empty()) {
      const Atom fact = pending.back();
      pending.pop_back();
      const Narrowing* const step = stepBehind(fact);
      if (!step) continue;
      // x = 3 may rest on earlier steps that took other values from x.
      inferenceBehind(store_, fact, store_.events()[store_.stampOf(fact).time], pending);
      const bool isNew = !chain.contains(step);
      chain[step].givesValue |= fact.relation == Relation::equal;
      if (!isNew) continue;

      chain[step].causes = causesOf(*step);
      std::ranges::copy(chain[step].causes, std::back_inserter(pending));
    }

    // A step may also give the value that it leaves, if the chain has all that led there.
    std::set<VarId> withGaps;
    for (const Narrowing& step : path_.narrowings()) {
      if (!chain.contains(&step)) withGaps.insert(step.var);
      if (!withGaps.contains(step.var)) chain[&step].givesValue = true;
    }
    return chain;
  }

  const Statement& statement_;
  const Layout& layout_;
  const PathWithReasons& path_;
  const TrailedStore& store_;
};

}  // namespace backtrack::csp::detail
