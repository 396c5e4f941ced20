#pragma once

#include "variables.hpp"

namespace backtrack::flatzinc {

/// The search that the annotations ask for, if any. Its variables join the projection. An
/// annotation that is ignored adds a warning.
std::optional<csp::Strategy> strategyOf(const SolveItem& item, Variables& variables,
                                        std::vector<std::string>& warnings);

}  // namespace backtrack::flatzinc
