#pragma once

// Turns the tags on the trail into facts, for learning and for the page.

#include <optional>

#include "core/propagation.hpp"

namespace backtrack::csp::detail {

/// An atom came to hold at an event. If it is what the event's reason deduced, this gives that
/// inference. Otherwise it follows from other facts about its own variable, which this adds:
/// x = 3 may hold because x >= 3 and x <= 3.
std::optional<Inference> inferenceBehind(const TrailedStore& store, const Atom& atom,
                                         const Event& event, Facts& facts);

/// Where atoms came to hold at one event, those of a lower rank explain those of a higher one.
Index rankWithin(const TrailedStore& store, const Atom& atom, const Event& event);

/// Adds the facts from before `time` that made a reason draw the inference.
void explainInference(const Propagation& propagation, Reason reason, const Inference& inference,
                      Time time, Facts& facts);

/// The levels whose decisions the fact, which holds now, rests on.
std::vector<Index> levelsBehind(const Propagation& propagation, const Atom& fact);

/// Adds facts that hold now and that the conflict's reason shows to be contradictory.
void explainConflict(const Propagation& propagation, Facts& facts);

}  // namespace backtrack::csp::detail
