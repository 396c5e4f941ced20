// The members of Translator that replace a variable by what it is required to equal: `y + 3`,
// `5 - y`, `!b` or `y <= 3`. It must be newer than `y`, so there is no cycle, and a search in the
// order of their making finds it fixed when its turn comes.

#include "translation/translator.hpp"

namespace backtrack::csp::detail {
namespace {

/// Whether it can be translated without adding to the model.
bool isPlain(const Node& node) {
  const auto isConstant = [](const Operand& operand) {
    return operand.node->operation == Operation::constant;
  };
  const auto isPlainOperand = [](const Operand& operand) { return isPlain(*operand.node); };
  if (node.isComparison()) return node.depth == 1 && std::ranges::any_of(node.operands, isConstant);
  const bool isLinear = node.operation <= Operation::sum || node.operation == Operation::negation;
  return isLinear && node.depth <= 2 && node.operands.size() <= 2 &&
         std::ranges::all_of(node.operands, isPlainOperand);
}

/// For each variable, perhaps a required comparison of plain sides in which it is the newest.
std::vector<const Node*> definitionsIn(const Statement& statement) {
  constexpr Index deepest = 8;  // deeper conjunctions may share their parts, and are left alone
  std::vector<const Node*> definitions(statement.domains.size());
  std::vector<const Node*> pending;
  for (const NodePtr& rule : statement.constraints) {
    for (pending.push_back(rule.get()); !pending.empty();) {
      const Node& node = *pending.back();
      pending.pop_back();
      if (node.operation == Operation::conjunction && node.depth <= deepest) {
        for (const Operand& part : node.operands) pending.push_back(part.node.get());
      }
      const Node* const newest = node.newestVariable;
      const bool defines =
          newest != nullptr &&
          (node.operation == Operation::equal ||
           (node.operation == Operation::notEqual && width(newest->min, newest->max) == 1));
      if (!defines || !isPlain(node.operand(0)) || !isPlain(node.operand(1))) continue;
      if (definitions[newest->value] == nullptr) definitions[newest->value] = &node;
    }
  }
  return definitions;
}

}  // namespace

void Translator::declareVariables(const Statement& statement, std::span<const ValueSet> domains) {
  const auto definitions = builder_.isForLearning() ? definitionsIn(statement)
                                                    : std::vector<const Node*>(domains.size());
  for (Index place = 0; place < domains.size(); ++place) {
    const ValueSet& values = domains[place];
    const VarId own = builder_.declare(values).var;
    images_.add(own);
    const auto image = definitions[place] ? imageFrom(*definitions[place], own) : std::nullopt;
    if (!image) continue;
    // The definition is translated later like any rule, and then says nothing more.
    builder_.undeclare();
    images_.removeLast();
    images_.add(*image);
    if (image->atom == never) {
      builder_.restrict(image->view, values);
      continue;
    }
    if (!values.contains(image->view.offset)) builder_.impose(image->atom);
    if (!values.contains(image->view.offset + 1)) builder_.impose(!image->atom);
  }
}

std::optional<Image> Translator::imageFrom(const Node& definition, VarId x) {
  Guards none;
  Linear rest = differenceOf(definition, none);
  simplify(builder_, rest);
  const auto isOfX = [&](const Linear::Term<Atom>& term) { return term.of.var == x; };
  if (rest.size() != 2 || rest.numbers.empty() || rest.numbers.back().of != x ||
      magnitude(rest.numbers.back().weight) != 1 || std::ranges::any_of(rest.conditions, isOfX)) {
    return std::nullopt;
  }
  const Wide weight = rest.numbers.back().weight;
  rest.numbers.pop_back();
  Linear value;
  value.add(rest, -weight);
  if (definition.operation == Operation::notEqual) {
    // Of two values, x has the other one.
    if (rangeOf(builder_, value) != std::pair<Wide, Wide>(builder_.minOf(x), builder_.maxOf(x)) ||
        !builder_.isBoolean(x)) {
      return std::nullopt;
    }
    value = negated(value);
    value.constant += Wide{builder_.minOf(x)} + builder_.maxOf(x);
  }
  if (const auto view = asView(builder_, value)) return Image{*view};
  if (!value.numbers.empty() || magnitude(value.conditions[0].weight) != 1) return std::nullopt;
  const auto [atom, sign] = value.conditions[0];
  const Wide least = sign > 0 ? value.constant : value.constant - 1;
  if (magnitude(least) > offsetLimit) return std::nullopt;
  return Image{{zero, false, static_cast<Value>(least)}, sign > 0 ? atom : !atom};
}

VarId Translator::variableFor(Index place) {
  if (images_.isOwn(place)) return images_[place].view.var;
  const auto [standIn, isNew] = standIns_.try_emplace(place);
  if (!isNew) return standIn->second;
  Linear sum;
  images_[place].addTo(sum, 1);
  const auto [least, most] = rangeOf(builder_, sum);
  const View x = builder_.addVariable(clamped(least), clamped(most));
  sum.add(x, -1);
  requireLinear(builder_, std::move(sum), Relation::equal);
  return standIn->second = x.var;
}

}  // namespace backtrack::csp::detail
