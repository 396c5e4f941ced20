#pragma once

#include <backtrack/backtrack.hpp>

/// What the engine does, as the textbooks write it: choose, explore, un-choose.
template <backtrack::Problem P, std::invocable<const backtrack::StateOf<P>&> Visit>
void explore(P& model, Visit&& visit) {
  if (model.isSolution()) {
    visit(model.state());
    if (!backtrack::SolutionsExtend<P>) return;
  }
  for (const backtrack::ChoiceOf<P> choice : model.choices()) {
    if (!model.isSafe(choice)) continue;
    if (backtrack::applyChoice(model, choice)) explore(model, visit);
    model.undo(choice);
  }
}
