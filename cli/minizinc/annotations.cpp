// The members of Instance that turn search annotations into a csp::Strategy.

#include <algorithm>
#include <map>

#include "instance.hpp"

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

}  // namespace

void Instance::follow(const Term& annotation, std::vector<csp::Phase>& phases) {
  const auto ignore = [&](const Term& unknown) {
    const std::string warning =
        concat("line ", flat_.solveLine, ": the search annotation '", unknown.name, "' is ignored");
    constexpr std::size_t mostWarnings = 20;
    if (warnings_.size() < mostWarnings && std::ranges::count(warnings_, warning) == 0)
      warnings_.push_back(warning);
  };
  const std::span<const Term> x = annotation.items;
  if (annotation.kind == Term::Kind::array || annotation.name == "seq_search") {
    for (const Term& part : x) follow(part, phases);
    return;
  }
  if ((annotation.name != "int_search" && annotation.name != "bool_search") || x.size() < 3 ||
      x[0].kind != Term::Kind::array || !std::ranges::all_of(x[0].items, isNumber)) {
    return ignore(annotation);
  }
  const auto order = variableOrderOf(x[1].name);
  const auto values = valueOrderOf(x[2].name);
  if (!order) ignore(x[1]);
  if (!values) ignore(x[2]);
  if (x.size() > 3 && x[3].name != "complete") ignore(x[3]);
  std::vector<Term> terms(x[0].items.begin(), x[0].items.end());
  std::erase_if(terms, [](const Term& term) { return term.kind != Term::Kind::variable; });
  if (x[1].name == "occurrence" || x[1].name == "most_constrained") {
    std::ranges::stable_sort(terms, std::greater{}, [&](const Term& term) {
      return flat_.variables[term.value].occurrences;
    });
  }
  csp::Phase& phase = phases.emplace_back(
      csp::Phase{{}, order.value_or(VariableOrder::input), values.value_or(ValueOrder::least)});
  for (const Term& term : terms)
    std::ranges::copy(variables_.parts(term), std::back_inserter(phase.variables));
}

void Instance::chooseStrategy() {
  std::vector<csp::Phase> phases;
  for (const Term& annotation : flat_.annotations) follow(annotation, phases);
  if (phases.empty()) return;
  if (flat_.objective.kind == Term::Kind::variable) {
    // What the annotations leave open comes next. The objective is last, from its better end.
    csp::Phase rest{.order = VariableOrder::failureWeighted};
    for (std::size_t place = 0; place < flat_.variables.size(); ++place) {
      if (std::cmp_not_equal(place, flat_.objective.value))
        std::ranges::copy(variables_.madeParts(place), std::back_inserter(rest.variables));
    }
    phases.push_back(std::move(rest));
  }
  strategy_ = {std::move(phases), VariableOrder::failureWeighted,
               goal() == FlatModel::Goal::maximize ? ValueOrder::most : ValueOrder::least};
}

}  // namespace backtrack::flatzinc
