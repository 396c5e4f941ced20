#pragma once

#include <backtrack/picture.hpp>
#include <cstddef>
#include <string_view>
#include <vector>

namespace backtrack {

/// One step of reasoning that has no tree: of a solver that learns, or of a puzzle's hints. It is
/// valid only during the call that receives it.
struct Scene {
  enum class Kind {
    start,
    hint,
    decide,    ///< A decision opens a level.
    deduce,    ///< A rule forces a fact.
    reuse,     ///< A learnt clause forces a fact.
    conflict,  ///< Some facts cannot all hold.
    learn,     ///< A clause forbids the cause of the conflict.
    jump,      ///< The search goes back to a lower level.
    restart,
    solution,
    end,
  };

  /// A fact of the implication graph.
  struct Node {
    Remark fact{};  ///< Its `detail` says what made it hold.
    std::size_t level = 0;
    std::vector<std::size_t> causes{};  ///< Earlier nodes.
    bool isDecision = false;
    bool isPastCut = false;  ///< It lies between the cut and the conflict.
    bool isUip = false;      ///< It is the first unique implication point.
    bool isInClause = false;
  };

  Kind kind = Kind::start;
  Remark remark{};         ///< Its `draw` gives the picture after the step.
  std::size_t level = 0;   ///< How many decisions stand after it.
  std::size_t clause = 0;  ///< The number, from 1, of the clause that is learnt or that forces.
  /// A hint's rules and causes, or a learnt clause's alternatives.
  std::vector<Remark> parts{};
  std::vector<Node> graph{};  ///< At a conflict, which is its last node.
};

/// As the enumerator is spelt.
inline std::string_view toString(Scene::Kind kind) {
  switch (kind) {
    case Scene::Kind::start: return "start";
    case Scene::Kind::hint: return "hint";
    case Scene::Kind::decide: return "decide";
    case Scene::Kind::deduce: return "deduce";
    case Scene::Kind::reuse: return "reuse";
    case Scene::Kind::conflict: return "conflict";
    case Scene::Kind::learn: return "learn";
    case Scene::Kind::jump: return "jump";
    case Scene::Kind::restart: return "restart";
    case Scene::Kind::solution: return "solution";
    case Scene::Kind::end: break;
  }
  return "end";
}

}  // namespace backtrack
