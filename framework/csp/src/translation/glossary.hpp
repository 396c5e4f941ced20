#pragma once

#include <backtrack/csp/core/linear.hpp>
#include <map>

#include "statement/statement.hpp"

namespace backtrack::csp::detail {

/// What each variable that the translation adds stands for. It is kept only for an observer.
struct Glossary {
  /// Where there is a formula, it equals `view`, or holds where `truth` does.
  struct Entry {
    Index origin;
    std::string formula{};
    View view{};
    std::optional<Atom> truth{};
    std::optional<Linear> sum{};  // that `view` equals
  };

  /// The entry of a variable that has no meaning yet, or null.
  Entry* blank(VarId x) {
    const auto found = entries.find(x);
    const bool isBlank = found != entries.end() && found->second.view.var == zero;
    return isBlank ? &found->second : nullptr;
  }

  void noteCondition(const Node& node, const Atom& truth) {
    if (Entry* entry = blank(truth.var))
      *entry = {entry->origin, statement.formulaOf(node), {truth.var}, truth};
  }
  void noteNumber(const Node& node, View view) {
    if (Entry* entry = blank(view.var)) *entry = {entry->origin, statement.formulaOf(node), view};
  }
  void noteSum(const Linear& sum, View view) {
    if (Entry* entry = blank(view.var)) *entry = {entry->origin, "", view, {}, sum};
  }
  void noteCost(View view) {
    if (entries.contains(view.var))
      entries[view.var] = {entries[view.var].origin, "the cost", view};
  }

  const Statement& statement;
  std::map<VarId, Entry> entries{};
};

}  // namespace backtrack::csp::detail
