#pragma once

#include <backtrack/csp/core/installer.hpp>
#include <backtrack/csp/core/linear.hpp>
#include <backtrack/csp/core/past.hpp>
#include <backtrack/csp/core/residue.hpp>
#include <backtrack/csp/core/store.hpp>
#include <optional>

namespace backtrack::csp::core {

/// Cheap propagators run first, since they may spare the others a run.
enum class Priority : std::uint8_t { first, second, last };

struct Schedule {
  Priority priority = Priority::second;
  std::size_t cost = 1;             ///< About how many steps one run takes.
  std::size_t costOfReason = cost;  ///< And one explanation.
};

enum class Outcome {
  failed,
  narrowed,  ///< Its own changes may give it more to do.
  fixpoint,  ///< Another run would change nothing, unless a variable is in it twice.
  entailed,  ///< It has nothing more to do below this node.
};

inline Outcome unlessFailed(bool succeeded, Outcome outcome) {
  return succeeded ? outcome : Outcome::failed;
}

inline Outcome failWith(Store& store, Index tag) {
  store.fail(tag);
  return Outcome::failed;
}

/// Something that a propagator deduced, or failed with.
struct Inference {
  Atom fact;
  Index tag;
  /// Where the fact is a bound, it is enough to explain this one, which may be weaker.
  Value needed;
  std::span<const VarId> scope{};  ///< The variables that the propagator listens to.
};

/// `sum <= 0`, or `sum == 0`, which a propagator keeps on bounds for as long as the conditions
/// hold.
struct LinearRule {
  Linear sum{};  ///< It has no conditions among its terms.
  bool isEquation = false;
  Facts conditions{};
};

/// Removes values that its constraint rules out, and fails once all its variables are fixed and
/// break it. Copies of a search share it, so whatever it changes lives in the store.
///
/// It must be monotone: from smaller domains it deduces no less. Then the order in which
/// propagators run does not matter, and the tree depends on the constraints alone.
class Propagator {
 public:
  virtual ~Propagator() = default;

  /// Subscribes and takes memory, once the initial domains are settled.
  virtual Schedule install(Installer& installer) = 0;

  virtual Outcome propagate(Store& store) const = 0;

  /// Runs at once for each position that was subscribed with `reactTo`.
  virtual bool react(Store& /*store*/, Index /*position*/) const { return true; }

  /// Adds facts that held in the past and that, with the constraint, imply the inference. By
  /// default they are the reason that was stated with it, or else the domains of all its variables.
  virtual void explain(const Past& past, const Inference& inference, Facts& facts) const {
    if (past.addStated(inference.tag, facts)) return;
    for (const VarId x : inference.scope) past.addDomain({x}, facts);
  }

  /// The rule by which it moved a bound under this tag, if that is linear. A ring of such rules is
  /// then settled at once, where its bounds would creep.
  virtual std::optional<LinearRule> linearRule(const Store& /*store*/, Index /*tag*/) const {
    return std::nullopt;
  }

  /// For counting, at a fixpoint. With equal residues and equal domains of the open variables, it
  /// must accept the same values for those and deduce the same.
  virtual HasResidue addResidue(Store& /*store*/, Residue& /*residue*/) const {
    return HasResidue::no;
  }

  /// Small groups of its variables that counting should fix close together. Without any, all its
  /// variables are one group.
  virtual std::vector<std::vector<VarId>> neighbourhoods(const Store& /*store*/) const {
    return {};
  }
};

}  // namespace backtrack::csp::core
