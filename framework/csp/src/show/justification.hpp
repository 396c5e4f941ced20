#pragma once

// The argument by which a reader can check a step: the arithmetic of a sum, or a Hall set. It is
// worked out from the rule and the domains alone, so it holds whatever the propagator did.

#include <backtrack/set_bits.hpp>
#include <bit>

#include "show/history.hpp"
#include "show/words.hpp"

namespace backtrack::csp::detail {

class Justification {
 public:
  /// `before` has the domains from which the step starts.
  Justification(const Statement& statement, ValuesOf before)
      : statement_(statement), before_(std::move(before)) {}

  /// Why the rule cannot hold, or nothing.
  std::string forConflict(Index rule) const { return against(rule, zero, {}); }

  /// Why the rule forces these facts of one variable, or nothing.
  std::string forDeduction(Index rule, const Facts& deduced) const {
    const VarId x = deduced.front().var;
    ValueSet lost = satisfying(before_(x), !deduced.front());
    if (deduced.size() > 1) {
      std::vector<Value> values;
      for (const Atom& fact : deduced) values.push_back(fact.value);
      lost = ValueSet(std::move(values));
    }
    return lost.empty() ? "" : against(rule, x, lost);
  }

 private:
  using Range = std::pair<Wide, Wide>;

  static constexpr std::size_t mostOperands = 16;  // of which it tries every subset

  /// Against x having one of the lost values. With the variable `zero`, against the domains.
  std::string against(Index rule, VarId x, const ValueSet& lost) const {
    if (rule == FlatModel::noOrigin) return "";
    const Node& root = *statement_.constraints[rule];
    std::vector<const Node*> parts{&root};
    if (root.operation == Operation::conjunction) {
      for (const Operand& part : root.operands) parts.push_back(part.node.get());
    }
    for (const Node* part : parts) {
      const bool isDifferent =
          part->operation == Operation::constraint && symbolOf(*part) == "allDifferent";
      std::string text = isDifferent ? hallSet(*part, x, lost) : arithmetic(*part, x, lost);
      if (!text.empty()) return text;
    }
    return "";
  }

  Range rangeOf(const Node& node, VarId x, const ValueSet& lost, int depth = 0) const {
    constexpr int deepest = 32;
    if (node.operation == Operation::variable) {
      const ValueSet values = node.id() == x ? lost : before_(node.id());
      if (!values.empty()) return {values.min(), values.max()};
    }
    if (node.operation != Operation::sum || depth > deepest) return {node.min, node.max};
    Range sum{node.value, node.value};
    for (const auto& [term, weight] : node.operands) {
      const auto [least, most] = rangeOf(*term, x, lost, depth + 1);
      sum.first += weight * (weight < 0 ? most : least);
      sum.second += weight * (weight < 0 ? least : most);
    }
    return sum;
  }

  /// For a sum that is compared with a constant.
  std::string arithmetic(const Node& node, VarId x, const ValueSet& lost) const {
    if (!node.isComparison() || node.operation == Operation::notEqual || node.isWide) return "";
    const bool isSumFirst = node.operand(1).operation == Operation::constant;
    const Node& sum = node.operand(isSumFirst ? 0 : 1);
    const Node& limit = node.operand(isSumFirst ? 1 : 0);
    if (sum.operation != Operation::sum || limit.operation != Operation::constant) return "";

    const auto [least, most] = rangeOf(sum, x, lost);
    const bool isEquation = node.operation == Operation::equal;
    const Value gap = node.operation == Operation::less ? 1 : 0;
    const auto say = [&](const char* side, Wide reached, const char* wanted, Value value) {
      return printing::concat(x == zero ? "" : "otherwise ", "the sum is ",
                              least == most ? "" : side, clamped(reached), ", not ",
                              isEquation ? "" : wanted, value);
    };
    if ((isEquation || isSumFirst) && least > limit.value - gap)
      return say("at least ", least, "at most ", limit.value - gap);
    if ((isEquation || !isSumFirst) && most < limit.value + gap)
      return say("at most ", most, "at least ", limit.value + gap);
    return "";
  }

  /// A bit for each value, by its place in `values`, which grows. Too many give all bits.
  static Word bitsOf(const ValueSet& set, std::vector<Value>& values) {
    if (set.empty() || set.countWithin(set.min(), set.max()) > mostOperands) return ~Word{0};
    Word bits = 0;
    for (const auto [first, last] : set.runs()) {
      for (Value value = first; value <= last; ++value) {
        const auto place = std::ranges::find(values, value) - values.begin();
        if (place >= 63) return ~Word{0};
        if (place == std::ssize(values)) values.push_back(value);
        bits |= Word{1} << place;
      }
    }
    return bits;
  }

  /// The fewest other variables that use up the lost values, or that have too few between them.
  /// Of variables that are fixed, the causes say enough.
  std::string hallSet(const Node& node, VarId x, const ValueSet& lost) const {
    if (node.operands.size() > mostOperands) return "";
    std::vector<Value> values;
    std::vector<VarId> others;
    std::vector<Word> domains;
    Word taken = 0;
    for (const Operand& operand : node.operands) {
      if (operand.node->operation != Operation::variable || operand.node->id() == x) continue;
      const Word bits =
          domains.emplace_back(bitsOf(before_(others.emplace_back(operand.node->id())), values));
      if (!std::has_single_bit(bits)) continue;
      if (x == zero && (taken & bits) != 0) return "";
      taken |= bits;
    }
    const Word wanted = x == zero ? 0 : bitsOf(lost, values) & ~taken;
    if (x != zero && (wanted == 0 || others.size() == node.operands.size())) return "";

    std::vector<Word> unions(std::size_t{1} << others.size());
    std::size_t best = 0;
    for (std::size_t set = 1; set < unions.size(); ++set) {
      unions[set] = unions[set & (set - 1)] | domains[std::countr_zero(set)];
      const int spare = std::popcount(unions[set]) - std::popcount(set);
      const bool serves = x == zero ? spare < 0 : spare == 0 && (wanted & ~unions[set]) == 0;
      if (serves && (best == 0 || std::popcount(set) < std::popcount(best))) best = set;
    }
    if (best == 0) return "";

    std::vector<std::string> names;
    std::vector<Value> used;
    for (const int place : setBits(best)) names.push_back(statement_.nameOf(others[place]));
    for (const int place : setBits(unions[best])) used.push_back(values[place]);
    std::ranges::sort(used);
    std::vector<std::string> words;
    for (const Value value : used) words.push_back(valueText(statement_, value));
    return joined(names, " and ") + (x == zero ? " have only " : " use up ") +
           joined(words, " and ");
  }

  const Statement& statement_;
  ValuesOf before_;
};

}  // namespace backtrack::csp::detail
