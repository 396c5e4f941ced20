#pragma once

// The global constraints: their propagators where they are required, and what they mean in plain
// conditions where they are nested in another. No view here is negated.

#include "statement/node.hpp"
#include "translation/builder.hpp"

namespace backtrack::csp::detail {

struct TranslationOptions {
  Strength strength = Strength::value;
  /// The learning search names no tree, so it may add whatever helps.
  bool forLearning = false;
};

void postGlobal(Builder& builder, const Node& node, std::vector<View> operands,
                const TranslationOptions& options);

/// An atom that holds exactly when a `satisfies` does.
Atom reifySatisfies(Builder& builder, const Node& node);

/// The same condition without the global constraint, which is not a `satisfies`.
Condition decompose(const Node& node);

}  // namespace backtrack::csp::detail
