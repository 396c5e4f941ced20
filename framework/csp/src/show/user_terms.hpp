#pragma once

#include "presolve/images.hpp"
#include "show/layout.hpp"

namespace backtrack::csp::detail {

/// Says the facts of the search that learns in the puzzle's terms. Presolve has replaced some of
/// the user's variables by images of others, and the translation has added variables of its own.
/// One of those is called by the expression that it stands for.
class UserTerms {
 public:
  UserTerms(const Glossary& glossary, Images images)
      : statement_(glossary.statement), glossary_(glossary), images_(std::move(images)) {
    for (Index place = 0; place < statement_.size(); ++place) {
      const auto [view, atom] = images_[place];
      if (images_.isOwn(place)) users_[view.var] = place + 1;
      if (view.var != zero) dependants_[view.var].insert(place + 1);
      if (atom != never) dependants_[atom.var].insert(place + 1);
    }
  }

  /// The same fact of the user's variable, if it is about one. Where presolve has made several
  /// into one, it prefers one that is `wanted`.
  std::optional<Atom> asUsers(const Atom& fact, const std::set<VarId>& wanted = {}) const {
    const auto user = users_.find(fact.var);
    if (user == users_.end()) return std::nullopt;
    for (const VarId x : dependants_.at(fact.var)) {
      const auto [view, atom] = images_[x - 1];
      if (wanted.contains(x) && atom == never)
        return Atom{x, relationIn(view, fact.relation), view.fromVar(fact.value)};
    }
    return Atom{user->second, fact.relation, fact.value};
  }

  /// Whether it is the user's, or stands for an expression. A constraint may add others for itself.
  bool hasMeaning(VarId x) const {
    const auto found = glossary_.entries.find(x);
    return users_.contains(x) ||
           (found != glossary_.entries.end() && found->second.view.var != zero);
  }

  /// Whether presolve has made one variable of any two of these.
  bool joinsAny(const std::set<VarId>& variables) const {
    std::set<VarId> seen{};
    return std::ranges::any_of(variables, [&](VarId x) {
      const VarId stored = images_[x - 1].view.var;
      return stored != zero && !seen.insert(stored).second;
    });
  }

  /// The user's variables that change with those of these facts.
  std::set<VarId> shownWith(const Facts& facts) const {
    std::set<VarId> all;
    for (const Atom& fact : facts) {
      const auto found = dependants_.find(fact.var);
      if (found != dependants_.end()) all.insert(found->second.begin(), found->second.end());
    }
    return all;
  }

  std::string textOf(const Atom& fact) const {
    if (const auto own = asUsers(fact)) return factText(statement_, plainest(statement_, *own));
    const auto found = glossary_.entries.find(fact.var);
    if (found != glossary_.entries.end() && found->second.truth) {
      const Glossary::Entry& entry = found->second;
      const ValueSet both(0, 1);
      const bool agrees = satisfying(both, fact) == satisfying(both, *entry.truth);
      return printing::concat("(", entry.formula, agrees ? ") holds" : ") fails");
    }
    constexpr std::array symbols{" = ", " ≠ ", " ≤ ", " ≥ "};
    const auto [name, view] = numberOf(fact.var);
    const Relation relation = relationIn(view, fact.relation);
    return printing::concat(name, symbols.at(static_cast<Index>(relation)),
                            view.fromVar(fact.value));
  }

  /// ", since x = 1 and y ≠ 2", or nothing.
  std::string since(const Facts& causes, const std::set<VarId>& wanted) const {
    Facts own;
    std::vector<std::string> others;
    for (const Atom& cause : std::set(causes.begin(), causes.end())) {
      const auto fact = asUsers(cause, wanted);
      fact ? own.push_back(*fact) : others.push_back(textOf(cause));
    }
    return sinceText(statement_, own, others);
  }

  /// The user's domains just before that event. The store must outlive it.
  ValuesOf before(const TrailedStore& store, Time time) const {
    return [this, &store, time](VarId x) {
      const auto [view, atom] = images_[x - 1];
      if (images_.isOwn(x - 1)) return valuesAt(store, time, view.var);
      if (atom != never) {
        const ValueSet tested = valuesAt(store, time, atom.var);
        return ValueSet(view.offset + (satisfying(tested, !atom).empty() ? 1 : 0),
                        view.offset + (satisfying(tested, atom).empty() ? 0 : 1));
      }
      const ValueSet values = valuesAt(store, time, view.var);
      const auto [least, most] =
          std::minmax({view.fromVar(values.min()), view.fromVar(values.max())});
      ValueSet image = statement_.domains[x - 1].intersection({least, most});
      // The gaps that are not declared were made one value at a time.
      for (std::size_t run = 1; run < values.runs().size(); ++run) {
        const auto [first, last] = std::minmax({view.fromVar(values.runs()[run - 1].last + 1),
                                                view.fromVar(values.runs()[run].first - 1)});
        const ValueSet gap = image.intersection({first, last});
        for (const auto& [from, to] : gap.runs()) {
          for (Value value = from; value <= to; ++value) image.remove(value);
        }
      }
      return image;
    };
  }

 private:
  static Relation relationIn(View view, Relation relation) {
    return view.related(relation, 0).relation;
  }

  /// A name, and the view of the variable that it is the name of.
  std::pair<std::string, View> numberOf(VarId x) const {
    if (const auto user = users_.find(x); user != users_.end())
      return {statement_.nameOf(user->second), {x}};
    const auto found = glossary_.entries.find(x);
    const Glossary::Entry entry =
        found == glossary_.entries.end() ? Glossary::Entry{FlatModel::noOrigin} : found->second;
    if (entry.sum) return {sumText(*entry.sum), entry.view};
    if (!entry.formula.empty() && !entry.truth) return {entry.formula, entry.view};
    const bool hasRule = entry.origin != FlatModel::noOrigin;
    return {printing::concat("helper ", x,
                             hasRule ? " of " + rulesText(statement_, {entry.origin}) : ""),
            {x}};
  }

  std::string sumText(const Linear& sum) const {
    constexpr std::size_t longest = 80;
    std::string text;
    Wide constant = sum.constant;
    const auto add = [&](Wide weight, const std::string& term) {
      text += weight < 0 ? (text.empty() ? "-" : " - ") : (text.empty() ? "" : " + ");
      const Value size = clamped(magnitude(weight));
      if (size != 1 || term.empty()) text += printing::concat(size, term.empty() ? "" : " * ");
      text += term;
    };
    for (const auto& [x, weight] : sum.numbers) {
      if (text.size() > longest) return text + " …";
      const auto [name, view] = numberOf(x);
      const Wide signedWeight = view.negated ? -weight : weight;
      constant -= signedWeight * view.offset;
      add(signedWeight, users_.contains(x) ? name : "(" + name + ")");
    }
    for (const auto& [atom, weight] : sum.conditions) {
      if (text.size() > longest) return text + " …";
      add(weight, "(" + textOf(atom) + ")");
    }
    if (constant != 0) add(constant, "");
    return text;
  }

  const Statement& statement_;
  const Glossary& glossary_;
  Images images_;
  std::map<VarId, VarId> users_;  // the user's variable that each of the store's is
  std::map<VarId, std::set<VarId>> dependants_;
};

}  // namespace backtrack::csp::detail
