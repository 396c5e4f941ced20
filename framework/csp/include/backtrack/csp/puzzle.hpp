#pragma once

#include <backtrack/csp/model.hpp>
#include <backtrack/printing.hpp>
#include <string>
#include <vector>

namespace backtrack::csp {

struct Clue {
  Condition condition;
  std::string name{};
};

/// A model, with what a setter knows of it: which variables a player fills in, and which
/// conditions are the clues of this one puzzle.
struct Puzzle {
  Model model{};  ///< The rules of the genre.
  /// Two solutions differ in these. Without any, they are all the model's variables.
  std::vector<Var> cells{};
  std::vector<Clue> clues{};
  /// Hints and the page use these words for the values from 0, such as "off" and "on".
  std::vector<std::string> valueNames{};

  /// The name is put together from its parts, as in `"the ", 3, " at ", place`.
  template <class... Parts>
  void addClue(Condition condition, const Parts&... name) {
    clues.push_back({std::move(condition), printing::concat(name...)});
  }

  std::vector<Var> unknowns() const { return cells.empty() ? model.variables() : cells; }

  std::vector<Condition> clueConditions() const {
    std::vector<Condition> conditions;
    for (const Clue& clue : clues) conditions.push_back(clue.condition);
    return conditions;
  }

  /// The model, with the clues as its last rules.
  Model withClues() const {
    Model whole = model;
    if (!valueNames.empty()) whole.nameValues(valueNames);
    for (const Clue& clue : clues) whole.require(clue.condition, clue.name);
    return whole;
  }
};

}  // namespace backtrack::csp
