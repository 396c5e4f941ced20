#pragma once

#include <backtrack/csp/core/atom.hpp>

namespace backtrack::csp::detail {

using namespace core;

/// The place of an event on the trail. What held from the start has the time -1.
using Time = std::int32_t;

/// Who narrowed a domain: a small tag, which is turned into facts only if someone asks why.
struct Reason {
  // A source from 0 on is a propagator, which chooses its own tags.
  static constexpr std::int32_t decision = -1;
  static constexpr std::int32_t allDecisions = -2;  // their other branches have been searched
  static constexpr std::int32_t axiom = -3;         // true at every level, as a bound on cost is
  static constexpr std::int32_t implication = -4;   // the tag is the literal that implies it
  static constexpr std::int32_t clause = -5;        // the tag is the clause
  static constexpr std::int32_t ring = -6;  // of linear rules; the tag is from Store::tagFor

  std::int32_t source;
  Index tag = 0;
};

/// One entry of the trail.
struct Event {
  Extent before;
  /// With `notEqual`, the event may have removed more values than the one that it names.
  Atom fact;
  Reason reason;
  Time previous;  // the variable's event before this one
  Time farther;   // or one long before, so that a long history can be crossed in a few hops
};

/// What could not be made true. With `notEqual`, the reason removes every value that is left.
struct Conflict {
  Atom fact = never;
  Reason reason{Reason::axiom};
};

}  // namespace backtrack::csp::detail
