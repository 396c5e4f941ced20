#pragma once

#include <optional>
#include <unordered_map>

#include "statement/statement.hpp"
#include "translation/comparisons.hpp"

namespace backtrack::csp::detail {

/// Turns expressions into clauses and propagators.
///
/// Every variable that it introduces is a function of the user's variables, and propagation fixes
/// it once they are fixed. So no search branches on one, and none multiplies solutions.
class Translator {
 public:
  /// A sum that is used twice gets a variable if it has more terms than this.
  static constexpr std::size_t longestCopiedSum = 4;

  Translator(const Statement& statement, TranslationOptions options,
             LimitChecker* checker = nullptr);

  /// Adds the statement's rules that it does not have yet.
  void addRules(const Statement& statement);
  /// An atom that implies the condition.
  Atom addAssumption(const Node& condition);

  /// A view of what is to be made least. Solutions in which it is undefined are ruled out.
  View addObjective(const Node& objective, bool maximizes);

  FlatModel& builder() { return builder_; }

 private:
  /// What must hold for the numbers in one comparison to be defined.
  struct Guards {
    bool required = false;  // then they are imposed, and not collected
    std::vector<Atom> atoms{};
  };

  /// A node that is used twice, or lies deep, is translated once.
  struct Memo {
    Index uses = 0;
    std::optional<Linear> value{};
    Atom defined = always;
    std::array<bool, 2> required{};  // to be false, and to be true
  };

  class FunctionCall;

  void forgetNodes();
  void countUses(const Node& root);
  Memo* memoOf(const Node& node);
  void translateDepths(const Node& root);

  void require(const Node& root);
  void requireComparison(const Node& node, bool truth);
  bool requireOtherDistance(const Node& distance, const Node& forbidden);

  /// If the node needs a variable for its result, it takes the one offered.
  Linear number(const Node& node, Guards& guards, const Linear* offered = nullptr);
  Linear freshNumber(const Node& node, Guards& guards, const Linear* offered);
  Linear flattenSum(const Node& root, Guards& guards);
  Linear differenceOf(const Node& comparison, Guards& guards);
  View function(const Node& node, Guards& guards, const Linear* offered);
  View choice(const Node& node, Guards& guards);
  std::vector<View> plainViews(const Node& node, Guards& guards);
  void guard(const Atom& atom, Guards& guards);

  Atom condition(const Node& node, std::optional<Atom> offered = {});
  Atom freshCondition(const Node& node, std::optional<Atom> offered);
  Atom nestedConstraint(const Node& node, std::optional<Atom> offered);
  /// Atoms of which one holds exactly when the node has that truth value.
  std::vector<Atom> alternatives(const Node& root, bool truth);
  Atom conjoin(std::vector<Atom> atoms, std::optional<Atom> offered = {});

  FlatModel builder_;
  Index rules_ = 0;
  std::unordered_map<const Node*, Memo> memos_;
  std::vector<Condition> decompositions_;  // kept, since memos are found by address
};

}  // namespace backtrack::csp::detail
