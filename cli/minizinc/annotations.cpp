#include "annotations.hpp"

#include <algorithm>
#include <map>

namespace backtrack::flatzinc {
namespace {

using csp::ValueOrder;
using csp::VariableOrder;

std::optional<VariableOrder> variableOrderOf(std::string_view name) {
  // Two of these go by how many constraints a variable is in. Sorting the list does that.
  static const std::map<std::string_view, VariableOrder> orders{
      {"input_order", VariableOrder::input},
      {"occurrence", VariableOrder::input},
      {"first_fail", VariableOrder::fewestValues},
      {"most_constrained", VariableOrder::fewestValues},
      {"anti_first_fail", VariableOrder::mostValues},
      {"smallest", VariableOrder::smallest},
      {"largest", VariableOrder::largest},
      {"max_regret", VariableOrder::largestRegret},
      {"dom_w_deg", VariableOrder::failureWeighted},
      {"impact", VariableOrder::impact}};
  return orders.contains(name) ? std::optional(orders.at(name)) : std::nullopt;
}

std::optional<ValueOrder> valueOrderOf(std::string_view name) {
  static const std::map<std::string_view, ValueOrder> orders{
      {"indomain", ValueOrder::least},
      {"indomain_min", ValueOrder::least},
      {"indomain_max", ValueOrder::most},
      {"indomain_median", ValueOrder::median},
      {"indomain_middle", ValueOrder::middle},
      {"indomain_random", ValueOrder::random},
      {"indomain_split", ValueOrder::split},
      {"indomain_interval", ValueOrder::split},
      {"indomain_reverse_split", ValueOrder::splitUpper},
      {"indomain_split_random", ValueOrder::splitRandom},
      {"outdomain_min", ValueOrder::excludeLeast},
      {"outdomain_max", ValueOrder::excludeMost},
      {"outdomain_median", ValueOrder::excludeMedian},
      {"outdomain_random", ValueOrder::excludeRandom}};
  return orders.contains(name) ? std::optional(orders.at(name)) : std::nullopt;
}

class PhaseFinder {
 public:
  PhaseFinder(Variables& variables, std::size_t line, std::vector<std::string>& warnings)
      : variables_(variables), line_(line), warnings_(warnings) {}

  void follow(const Annotation& annotation, std::vector<csp::Phase>& phases) {
    const std::vector<Annotation>& x = annotation.parts;
    if (annotation.isList || annotation.name == "seq_search") {
      for (const Annotation& part : x) follow(part, phases);
      return;
    }
    const bool isSearch = annotation.name == "int_search" || annotation.name == "bool_search";
    auto terms = isSearch && x.size() >= 3 ? x[0].elements() : std::nullopt;
    if (!terms || !std::ranges::all_of(*terms, isNumber)) return ignore(annotation);
    const auto order = variableOrderOf(x[1].name);
    const auto values = valueOrderOf(x[2].name);
    if (!order) ignore(x[1]);
    if (!values) ignore(x[2]);
    if (x.size() > 3 && x[3].name != "complete") ignore(x[3]);
    std::erase_if(*terms, isConstant);
    if (x[1].name == "occurrence" || x[1].name == "most_constrained") {
      std::ranges::stable_sort(*terms, std::greater{},
                               [&](const Term& term) { return variables_[term].occurrences; });
    }
    csp::Phase& phase = phases.emplace_back(
        csp::Phase{{}, order.value_or(VariableOrder::input), values.value_or(ValueOrder::least)});
    for (const Term& term : *terms) {
      phase.variables.push_back(variables_.variable(term));
      variables_.project(term);
    }
  }

 private:
  void ignore(const Annotation& unknown) {
    const std::string warning =
        concat("line ", line_, ": the search annotation '", unknown.name, "' is ignored");
    constexpr std::size_t mostWarnings = 20;
    if (warnings_.size() < mostWarnings && std::ranges::count(warnings_, warning) == 0)
      warnings_.push_back(warning);
  }

  Variables& variables_;
  std::size_t line_;
  std::vector<std::string>& warnings_;
};

}  // namespace

std::optional<csp::Strategy> strategyOf(const SolveItem& item, Variables& variables,
                                        std::vector<std::string>& warnings) {
  std::vector<csp::Phase> phases;
  PhaseFinder finder(variables, item.line, warnings);
  for (const Annotation& annotation : item.annotations) finder.follow(annotation, phases);
  if (phases.empty()) return std::nullopt;
  if (isVariable(item.objective)) {
    // What the annotations leave open comes next. The objective is last, from its better end.
    csp::Phase& rest = phases.emplace_back(csp::Phase{.order = VariableOrder::failureWeighted});
    for (const Variable& x : variables.all()) {
      if (&x != &variables[item.objective]) rest.variables.push_back(x.var);
    }
  }
  return csp::Strategy{std::move(phases), VariableOrder::failureWeighted,
                       item.goal == Goal::maximize ? ValueOrder::most : ValueOrder::least};
}

}  // namespace backtrack::flatzinc
