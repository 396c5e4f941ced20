#pragma once

#include <optional>
#include <unordered_map>

#include "presolve/images.hpp"
#include "statement/statement.hpp"
#include "translation/comparisons.hpp"

namespace backtrack::csp::detail {

/// Turns expressions into clauses and propagators.
///
/// No search branches on a variable that it introduces, so none multiplies solutions. Propagation
/// fixes each once the user's are fixed, unless it is an atom that could then be either.
class Translator {
 public:
  /// `domains` stand in for the statement's own, if there are any.
  Translator(const Statement& statement, TranslationOptions options,
             LimitChecker* checker = nullptr, std::span<const ValueSet> domains = {});

  /// Adds the statement's rules that it does not have yet.
  void addRules(const Statement& statement);
  /// An atom that implies the condition.
  Atom addAssumption(const Node& node);

  /// A view of what is to be made least. Solutions in which it is undefined are ruled out.
  View addObjective(const Node& objective, bool maximizes);

  /// A variable that equals the user's at this place.
  VarId variableFor(Index place);
  const Images& images() const { return images_; }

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
    std::optional<Index> maker{};    // the rule for which it added to the model, if it did
    std::array<bool, 2> required{};  // to be false, and to be true
  };

  class FunctionCall;

  void declareVariables(const Statement& statement, std::span<const ValueSet> domains);
  std::optional<Image> imageFrom(const Node& definition, VarId x);
  void forgetNodes();
  void countUses(const Node& root);
  Memo* memoOf(const Node& node);
  template <std::invocable Make>
  const Linear& remembered(Memo& memo, Make make);
  void translateDeepParts(const Node& root);

  void require(const Node& root);
  void requireComparison(const Node& node, bool truth);
  bool requireAbsNotEqual(const Node& distance, const Node& forbidden);

  /// If the node needs a variable for its result, it takes the one offered.
  Linear number(const Node& node, Guards& guards, const Linear* offered = nullptr);
  Linear freshNumber(const Node& node, Guards& guards, const Linear* offered);
  Linear flattenSum(const Node& root, Guards& guards);
  Linear differenceOf(const Node& comparison, Guards& guards);
  View function(const Node& node, Guards& guards, const Linear* offered);
  View choice(const Node& node, Guards& guards);
  Operands operandsOf(const Node& constraint, Guards& guards);
  void guard(const Atom& atom, Guards& guards);

  Atom condition(const Node& node, Polarity polarity = Polarity::both,
                 std::optional<Atom> offered = {});
  Atom freshCondition(const Node& node, Polarity polarity, std::optional<Atom> offered);
  Atom nestedConstraint(const Node& node, Polarity polarity, std::optional<Atom> offered);
  /// Atoms whose disjunction stands for the node's having that truth value.
  std::vector<Atom> alternatives(const Node& root, bool truth, Polarity polarity);
  Atom conjoin(std::vector<Atom> atoms, Polarity polarity = Polarity::both,
               std::optional<Atom> offered = {});

  FlatModel builder_;
  Images images_;
  std::unordered_map<Index, VarId> standIns_;  // for the variables that presolve has replaced
  Index rules_ = 0;
  std::unordered_map<const Node*, Memo> memos_;
  std::vector<Condition> decompositions_;  // kept, since memos are found by address
};

template <std::invocable Make>
const Linear& Translator::remembered(Memo& memo, Make make) {
  if (!memo.value) {
    const std::size_t before = builder_.size();
    memo.value = make();
    if (builder_.size() > before) memo.maker = builder_.origin();
  } else if (memo.maker && !builder_.isForLearning()) {
    builder_.shareWith(*memo.maker);
  }
  return *memo.value;
}

}  // namespace backtrack::csp::detail
