#pragma once

#include <functional>

#include "term.hpp"

namespace backtrack::flatzinc {

/// Gives a file block by block, and then empty ones. In all it gives less than 4 GiB.
using Source = std::function<std::string()>;

/// Takes a file's items as they are read. What it is given lasts only for the call.
class Listener {
 public:
  /// The domain is a set, and is missing for a Boolean or a bare `var int`.
  virtual Term addVariable(bool isBoolean, const std::optional<Term>& domain,
                           bool isIntroduced) = 0;
  virtual void addConstraint(const Constraint& constraint) = 0;
  /// Only an array has index sets.
  virtual void addOutput(std::string_view name, const Term& value,
                         std::span<const Term> indexSets) = 0;
  virtual void finish(const SolveItem& item) = 0;

 protected:
  ~Listener() = default;
};

/// Throws Error.
void read(Source source, Listener& listener);

}  // namespace backtrack::flatzinc
