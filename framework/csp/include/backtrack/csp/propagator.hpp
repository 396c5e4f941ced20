#pragma once

// Constraints of your own.

#include <backtrack/csp/core.hpp>
#include <backtrack/csp/domains.hpp>
#include <backtrack/csp/model.hpp>
#include <functional>

namespace backtrack::csp {

/// The function runs whenever one of the variables changes, until nothing does. The constraint
/// holds where all are fixed and it gives true. It keeps no state, and may run on several threads.
Condition propagator(const List<Var>& variables, std::function<bool(Domains&)> function);

namespace core {
/// Makes a propagator from the views of some variables, none of them negated.
using MakePropagator = std::function<std::unique_ptr<Propagator>(std::vector<View>)>;

Condition conditionOf(MakePropagator make, const List<Var>& variables);
}  // namespace core

/// The same for a class, which may keep state in the store. Each search gets a
/// `P(views, arguments...)`, with a view for each variable.
template <std::derived_from<core::Propagator> P, std::copy_constructible... Arguments>
  requires std::constructible_from<P, std::vector<core::View>, const Arguments&...>
Condition propagator(const List<Var>& variables, Arguments... arguments) {
  return core::conditionOf(
      [... arguments = std::move(arguments)](std::vector<core::View> views) {
        return std::make_unique<P>(std::move(views), arguments...);
      },
      variables);
}

/// Tests the reasons that the model's own propagators give. It searches for a solution that one of
/// them would rule out, and throws ModelError with the first that it finds.
void checkReasons(const Model& model);

}  // namespace backtrack::csp
