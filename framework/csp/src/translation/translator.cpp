// Which nodes are shared or deep, and conditions. Numbers are in numbers.cpp.

#include "translation/translator.hpp"

namespace backtrack::csp::detail {
namespace {

bool isJunction(const Node& node) {
  return node.operation == Operation::conjunction || node.operation == Operation::disjunction;
}

/// Whether the node has that truth value as soon as one of its operands has.
bool needsOne(const Node& node, bool truth) {
  return node.operation == (truth ? Operation::disjunction : Operation::conjunction);
}

Relation relationOf(const Node& comparison) {
  if (comparison.operation == Operation::equal) return Relation::equal;
  return comparison.operation == Operation::notEqual ? Relation::notEqual : Relation::atMost;
}

using Goals = std::vector<std::pair<const Node*, bool>>;

void pushOperands(Goals& goals, const Node& node, bool truth) {
  for (const Operand& operand : node.operands | std::views::reverse)
    goals.emplace_back(operand.node.get(), truth);
}

}  // namespace

Translator::Translator(const Statement& statement, TranslationOptions options,
                       LimitChecker* checker, std::span<const ValueSet> domains)
    : builder_(options) {
  builder_.watchLimits(checker);
  declareVariables(statement, domains.empty() ? statement.domains : domains);
  addRules(statement);
}

void Translator::addRules(const Statement& statement) {
  for (const NodePtr& rule : std::span(statement.constraints).subspan(rules_)) countUses(*rule);
  for (; rules_ < statement.constraints.size(); ++rules_) {
    builder_.setOrigin(rules_);
    require(*statement.constraints[rules_]);
  }
  builder_.setOrigin(FlatModel::noOrigin);
  forgetNodes();
}

Atom Translator::addAssumption(const Node& node) {
  countUses(node);
  translateDeepParts(node);
  const Atom atom = condition(node, Polarity::positive);
  forgetNodes();
  return atom;
}

/// Memos are found by address, which another node may have by the next call.
void Translator::forgetNodes() {
  if (!memos_.empty()) memos_ = decltype(memos_)();
  decompositions_.clear();
}

View Translator::addObjective(const Node& objective, bool maximizes) {
  countUses(objective);
  translateDeepParts(objective);
  Guards guards{.required = true};
  const Linear terms = number(objective, guards);
  const View value = viewOf(builder_, terms);
  if (builder_.glossary() != nullptr) builder_.glossary()->noteCost(value);
  builder_.setObjective(maximizes ? negated(terms) : terms);
  forgetNodes();
  return maximizes ? -value : value;
}

void Translator::countUses(const Node& root) {
  for (std::vector<const Node*> pending{&root}; !pending.empty();) {
    const Node& node = *pending.back();
    pending.pop_back();
    for (const Operand& operand : node.operands) {
      if (operand.node->operands.empty()) continue;
      const bool seen = operand.node.use_count() > 1 && memos_[operand.node.get()].uses++ > 0;
      if (!seen) pending.push_back(operand.node.get());
    }
  }
}

Translator::Memo* Translator::memoOf(const Node& node) {
  const auto memo = node.operands.empty() ? memos_.end() : memos_.find(&node);
  return memo != memos_.end() && memo->second.uses > 1 ? &memo->second : nullptr;
}

/// The translation recurses, and an expression that is built up in a loop can be very deep. So its
/// deep and its shared parts are translated first, from the bottom up. A sum within a sum does not
/// count as deeper, since those are flattened in a loop; nor does `a || b || c`.
void Translator::translateDeepParts(const Node& root) {
  constexpr Index deepest = 48;
  struct Visit {
    const Node* node;
    Index nesting;  // below the nearest part that is translated first
    std::size_t next = 0;
  };
  if (root.depth <= deepest) return;
  for (std::vector<Visit> path{{&root, 1}}; !path.empty();) {
    const auto [node, nesting, next] = path.back();
    if (next == node->operands.size()) {
      path.pop_back();
      Guards unused;
      if (nesting == 0) number(*node, unused);
      continue;
    }
    const Node& child = node->operand(path.back().next++);
    const Memo* const memo = memoOf(child);
    if (child.operands.empty() || (memo && memo->value)) continue;
    const bool flat = child.operation == node->operation &&
                      (isJunction(child) || child.operation == Operation::sum);
    const bool first = memo != nullptr || (!flat && nesting >= deepest);
    if (first) memos_[&child].uses = 2;
    path.push_back({&child, first ? 0 : std::max<Index>(nesting + (flat ? 0 : 1), 1)});
  }
}

void Translator::require(const Node& root) {
  for (Goals goals{{&root, true}}; !goals.empty();) {
    const auto [node, truth] = goals.back();
    goals.pop_back();
    if (Memo* const memo = memoOf(*node);
        memo != nullptr && std::exchange(memo->required[truth ? 1 : 0], true))
      continue;
    if (node->operation == Operation::negation || needsOne(*node, !truth)) {
      pushOperands(goals, *node, truth != (node->operation == Operation::negation));
      continue;
    }
    translateDeepParts(*node);
    if (node->isComparison() &&
        (truth || !(node->operand(0).partial || node->operand(1).partial))) {
      requireComparison(*node, truth);
    } else if (truth && node->operation == Operation::constraint) {
      Guards guards{.required = true};
      node->constraint().post(builder_, operandsOf(*node, guards));
    } else {
      builder_.addClause(alternatives(*node, truth, Polarity::positive));
    }
  }
}

/// `abs(x - y) != 3` is two disequalities, which remove inner values and need no variable.
bool Translator::requireAbsNotEqual(const Node& distance, const Node& forbidden) {
  if (distance.operation != Operation::function || distance.function().name() != "abs" ||
      forbidden.operation != Operation::constant || forbidden.value < 0 ||
      memoOf(distance) != nullptr)
    return false;
  Guards guards{.required = true};
  const Linear inner = number(distance.operand(0), guards);
  for (const Value value : {forbidden.value, -forbidden.value}) {
    Linear sum = inner;
    sum.constant -= value;
    requireLinear(builder_, std::move(sum), Relation::notEqual);
  }
  return true;
}

void Translator::requireComparison(const Node& node, bool truth) {
  Guards guards{.required = true};
  const Atom stated{zero, relationOf(node), 0};
  const Atom wanted = truth ? stated : !stated;
  if (wanted.relation == Relation::notEqual &&
      (requireAbsNotEqual(node.operand(0), node.operand(1)) ||
       requireAbsNotEqual(node.operand(1), node.operand(0))))
    return;
  if (wanted.relation != Relation::equal) {
    Linear sum = differenceOf(node, guards);
    sum.constant -= wanted.value;
    return requireLinear(builder_, std::move(sum), wanted.relation);
  }
  // In `z == x * y`, z itself can be the product.
  const std::size_t simpler = node.operand(0).depth <= node.operand(1).depth ? 0 : 1;
  Linear sum = number(node.operand(simpler), guards);
  sum.add(number(node.operand(1 - simpler), guards, &sum), -1);
  requireLinear(builder_, std::move(sum), Relation::equal);
}

Atom Translator::condition(const Node& node, Polarity polarity, std::optional<Atom> offered) {
  const auto make = [&] { return Linear(freshCondition(node, Polarity::both, offered)); };
  Memo* const memo = memoOf(node);
  const Atom truth =
      memo != nullptr
          ? remembered(*memo, make).conditions[0].of
          : freshCondition(node, builder_.isForLearning() ? polarity : Polarity::both, offered);
  if (builder_.glossary() != nullptr && builder_.isBoolean(truth.var))
    builder_.glossary()->noteCondition(node, truth);
  return truth;
}

Atom Translator::freshCondition(const Node& node, Polarity polarity, std::optional<Atom> offered) {
  const auto opposite = offered ? std::optional(!*offered) : std::nullopt;
  if (node.operation == Operation::constant) return node.value != 0 ? always : never;
  if (node.operation == Operation::variable) {  // a Bool
    const auto [view, atom] = images_[static_cast<Index>(node.value)];
    if (atom == never) return view.atLeast(1);
    return view.offset == 0 ? atom : View{}.atMost(view.offset - 1);
  }
  if (node.operation == Operation::negation)
    return !condition(node.operand(0), !polarity, opposite);
  if (isJunction(node)) {
    const bool isAny = node.operation == Operation::disjunction;
    std::vector<Atom> atoms = alternatives(node, isAny, isAny ? polarity : !polarity);
    for (Atom& atom : atoms) atom = !atom;
    return isAny ? !conjoin(std::move(atoms), !polarity, opposite)
                 : conjoin(std::move(atoms), polarity, offered);
  }
  if (node.isComparison()) {
    Guards guards;
    Linear sum = differenceOf(node, guards);
    guards.atoms.push_back(reifyLinear(builder_, std::move(sum), relationOf(node),
                                       guards.atoms.empty() ? offered : std::nullopt, polarity));
    return conjoin(std::move(guards.atoms), polarity, offered);
  }
  return nestedConstraint(node, polarity, offered);
}

Atom Translator::nestedConstraint(const Node& node, Polarity polarity,
                                  std::optional<Atom> offered) {
  const auto reified = [&] {
    Guards guards;
    const Atom truth = node.constraint().reify(builder_, operandsOf(node, guards));
    guards.atoms.push_back(truth);
    return conjoin(std::move(guards.atoms), polarity, offered);
  };
  // Where it only has to hold, its own propagator does better than its parts.
  if (polarity == Polarity::positive &&
      dynamic_cast<const ConditionalConstraint*>(&node.constraint()) != nullptr)
    return reified();

  std::vector<Expr> operands;
  std::vector<Condition> parts;
  for (const Operand& operand : node.operands) {
    const Expr& x = operands.emplace_back(operand.node);
    if (operand.node->partial) parts.push_back(x >= operand.node->min);  // that is, it is defined
  }
  std::optional<Condition> decomposition = node.constraint().decompose(builder_, operands);
  if (!decomposition) return reified();
  parts.push_back(*std::exchange(decomposition, {}));
  operands.clear();
  const Node& plain = *nodeOf(decompositions_.emplace_back(allOf(std::exchange(parts, {}))));
  countUses(plain);
  translateDeepParts(plain);
  return condition(plain, polarity, offered);
}

std::vector<Atom> Translator::alternatives(const Node& root, bool truth, Polarity polarity) {
  std::vector<Atom> atoms;
  for (Goals goals{{&root, truth}}; !goals.empty();) {
    const auto [node, wanted] = goals.back();
    goals.pop_back();
    const bool negates = node->operation == Operation::negation;
    if ((negates || needsOne(*node, wanted)) && (node == &root || !memoOf(*node))) {
      pushOperands(goals, *node, wanted != negates);
    } else {
      atoms.push_back(wanted ? condition(*node, polarity) : !condition(*node, !polarity));
    }
  }
  return atoms;
}

Atom Translator::conjoin(std::vector<Atom> atoms, Polarity polarity, std::optional<Atom> offered) {
  std::erase_if(atoms, [&](const Atom& atom) { return builder_.holds(atom); });
  if (std::ranges::any_of(atoms, [&](const Atom& atom) { return builder_.holds(!atom); }))
    return never;
  if (atoms.size() <= 1) return atoms.empty() ? always : atoms[0];
  CommonExpressions::Truth own{never};
  CommonExpressions::Truth* all = &own;
  if (CommonExpressions* const common = builder_.common()) {
    std::ranges::sort(atoms);
    CommonExpressions::Key key;
    for (const Atom& atom : atoms) key.add(atom);
    all = &common->conjunctions.try_emplace(std::move(key), own).first->second;
  }
  if (!all->impliesIt && !all->followsFromIt)
    all->atom = offered ? *offered : builder_.addBoolean();
  addImplications(*all, polarity, [&](bool holds) {
    std::vector<Atom> clause;
    for (const Atom& atom : atoms) {
      if (holds) builder_.addClause({!all->atom, atom});
      clause.push_back(!atom);
    }
    clause.push_back(all->atom);
    if (!holds) builder_.addClause(std::move(clause));
  });
  return all->atom;
}

}  // namespace backtrack::csp::detail
