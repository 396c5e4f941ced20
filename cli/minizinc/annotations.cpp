#include "annotations.hpp"

#include <algorithm>
#include <backtrack/restarts.hpp>
#include <cmath>
#include <cstdlib>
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

std::optional<std::int64_t> integerIn(const Annotation& part) {
  return part.value && isConstant(*part.value) ? std::optional(part.value->value) : std::nullopt;
}

/// An array of integers or Booleans, which may be variables.
std::optional<std::vector<Term>> numbersIn(const Annotation& part) {
  auto terms = part.elements();
  return terms && std::ranges::all_of(*terms, isNumber) ? terms : std::nullopt;
}

/// How many times the scale a run may take, by its number from 0. Empty, if the annotation is not
/// one of the sequences.
std::function<double(std::uint64_t)> growthOf(const Annotation& annotation) {
  const std::string_view name = annotation.name;
  if (name == "restart_geometric" && annotation.parts.size() == 2) {
    // A term does not keep the value of a float.
    const double base = std::strtod(std::string(annotation.parts[0].name).c_str(), nullptr);
    if (base >= 1) return [base](std::uint64_t run) { return std::pow(base, run); };
  }
  if (annotation.parts.size() != 1) return {};
  if (name == "restart_constant") return [](std::uint64_t) { return 1.0; };
  if (name == "restart_linear")
    return [](std::uint64_t run) { return static_cast<double>(run + 1); };
  if (name == "restart_luby")
    return [](std::uint64_t run) { return static_cast<double>(luby(run + 1)); };
  return {};
}

/// Each member that takes an annotation says whether it could.
class Planner {
 public:
  Planner(const SolveItem& item, Variables& variables, std::vector<std::string>& warnings)
      : item_(item), variables_(variables), warnings_(warnings) {}

  SearchPlan plan() && {
    for (const Annotation& annotation : item_.annotations) follow(annotation);
    plan_.warmStart = {std::move(warmVariables_), std::move(warmValues_)};
    plan_.neighbourhood.variables = std::move(plan_.asksForNeighbourhoods ? relaxed_ : searched_);
    if (!phases_.empty()) plan_.strategy = strategy();
    return std::move(plan_);
  }

 private:
  void follow(const Annotation& annotation) {
    if (annotation.isList || annotation.name == "seq_search" ||
        annotation.name == "warm_start_array") {
      for (const Annotation& part : annotation.parts) follow(part);
    } else if (!take(annotation)) {
      ignore(annotation);
    }
  }

  bool take(const Annotation& annotation) {
    const std::string_view name = annotation.name;
    const std::vector<Annotation>& x = annotation.parts;
    if (name == "int_search" || name == "bool_search") return takePhase(x);
    if (name == "warm_start") return x.size() == 2 && takeWarmStart(x[0], x[1]);
    if (name == "relax_and_reconstruct") return takeNeighbourhood(x);
    return name.starts_with("restart_") && takeRestarts(annotation);
  }

  bool takePhase(const std::vector<Annotation>& x) {
    auto terms = x.size() >= 3 ? numbersIn(x[0]) : std::nullopt;
    if (!terms) return false;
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
    csp::Phase& phase = phases_.emplace_back(
        csp::Phase{{}, order.value_or(VariableOrder::input), values.value_or(ValueOrder::least)});
    for (const Term& term : *terms) {
      phase.variables.push_back(variables_[term].var);
      searched_.push_back(variables_[term].var);
      variables_.project(term);
    }
    return true;
  }

  /// MiniZinc lets either array be the longer.
  bool takeWarmStart(const Annotation& variables, const Annotation& values) {
    const auto terms = numbersIn(variables);
    const auto wishes = numbersIn(values);
    if (!terms || !wishes || !std::ranges::all_of(*wishes, isConstant)) return false;
    for (std::size_t index = 0; index < std::min(terms->size(), wishes->size()); ++index) {
      if (isConstant((*terms)[index])) continue;
      warmVariables_.push_back(variables_[(*terms)[index]].var);
      warmValues_.push_back((*wishes)[index].value);
    }
    return true;
  }

  bool takeNeighbourhood(const std::vector<Annotation>& x) {
    if (x.size() != 2 && x.size() != 3) return false;
    const auto terms = numbersIn(x[0]);
    const auto percent = integerIn(x[1]);
    if (!terms || !percent || *percent < 0 || *percent > 100) return false;
    if (x.size() == 3 && !takeWarmStart(x[0], x[2])) return false;
    for (const Term& term : *terms) {
      if (isVariable(term)) relaxed_.push_back(variables_[term].var);
    }
    plan_.neighbourhood.keptShare = static_cast<double>(*percent) / 100;
    plan_.asksForNeighbourhoods = true;
    return true;
  }

  bool takeRestarts(const Annotation& annotation) {
    if (annotation.name == "restart_none") {
      plan_.restarts = {};
      return true;
    }
    const auto growth = growthOf(annotation);
    const std::int64_t scale = growth ? integerIn(annotation.parts.back()).value_or(0) : 0;
    if (scale < 1) return false;
    plan_.restarts.conflictsOf = [growth, scale](std::uint64_t run) {
      constexpr double endless = 1e18;
      return static_cast<std::uint64_t>(
          std::min(static_cast<double>(scale) * growth(run), endless));
    };
    return true;
  }

  csp::Strategy strategy() {
    if (isVariable(item_.objective)) {
      // What the annotations leave open comes next. The objective is last, from its better end.
      csp::Phase& rest = phases_.emplace_back(csp::Phase{.order = VariableOrder::failureWeighted});
      for (const Variable& x : variables_.all()) {
        if (&x != &variables_[item_.objective]) rest.variables.push_back(x.var);
      }
    }
    return {std::move(phases_), VariableOrder::failureWeighted,
            item_.goal == Goal::maximize ? ValueOrder::most : ValueOrder::least};
  }

  void ignore(const Annotation& unknown) {
    const std::string warning =
        concat("line ", item_.line, ": the search annotation '", unknown.name, "' is ignored");
    constexpr std::size_t mostWarnings = 20;
    if (warnings_.size() < mostWarnings && std::ranges::count(warnings_, warning) == 0)
      warnings_.push_back(warning);
  }

  const SolveItem& item_;
  Variables& variables_;
  std::vector<std::string>& warnings_;

  SearchPlan plan_;
  std::vector<csp::Phase> phases_;
  std::vector<csp::Var> searched_;
  std::vector<csp::Var> relaxed_;
  std::vector<csp::Var> warmVariables_;
  std::vector<std::int64_t> warmValues_;
};

}  // namespace

SearchPlan planOf(const SolveItem& item, Variables& variables, std::vector<std::string>& warnings) {
  return Planner(item, variables, warnings).plan();
}

}  // namespace backtrack::flatzinc
