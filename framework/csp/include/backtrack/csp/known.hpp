#pragma once

#include <backtrack/csp/domain.hpp>
#include <backtrack/csp/solution.hpp>
#include <backtrack/picture.hpp>
#include <functional>
#include <optional>

namespace backtrack::csp {

/// The values that each variable has left at some moment: at a node of a search, after some hints,
/// or in a solution.
class Known {
 public:
  explicit Known(std::function<Domain(const Var&)> domainOf) : domainOf_(std::move(domainOf)) {}
  /// The solution must outlive it.
  explicit Known(const Solution& solution)
      : Known([&solution](const Var& x) {
          return Domain({{solution[x], solution[x]}});
        }) {}

  Domain operator[](const Var& x) const { return domainOf_(x); }

  /// Nothing, unless just one is left.
  std::optional<int> value(const Var& x) const {
    const Domain left = domainOf_(x);
    return left.size() == 1 ? std::optional(left.min()) : std::nullopt;
  }

 private:
  std::function<Domain(const Var&)> domainOf_;
};

/// Draws a puzzle as far as it is known. It may be called on several threads at once.
using Draw = std::function<Picture(const Known&)>;

/// A value, or the candidates, as in "{1 4 7}". Of many it gives only the least and the greatest.
Picture::Cell cellOf(const Domain& values);

}  // namespace backtrack::csp
