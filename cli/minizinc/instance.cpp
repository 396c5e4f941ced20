#include "instance.hpp"

#include "builtins.hpp"

namespace backtrack::flatzinc {
namespace {

FlatModel boundedModelOf(std::string_view text) {
  FlatModel flat = read(text);
  inferBounds(flat);
  return flat;
}

}  // namespace

Instance::Instance(std::string_view text) : flat_(boundedModelOf(text)), variables_(flat_, model_) {
  for (std::size_t index = 0; index < flat_.constraints.size(); ++index) {
    if (!variables_.absorbed(index)) require(flat_.constraints[index], flat_, variables_, model_);
  }
  try {
    if (goal() == FlatModel::Goal::minimize) model_.minimize(variables_.number(flat_.objective));
    if (goal() == FlatModel::Goal::maximize) model_.maximize(variables_.number(flat_.objective));
    chooseStrategy();
    chooseProjection();
  } catch (const std::overflow_error& overflow) {
    throw Error(flat_.solveLine, overflow.what());
  }
}

void Instance::chooseProjection() {
  const auto add = [&](std::span<const csp::Var> parts) {
    projection_.insert(projection_.end(), parts.begin(), parts.end());
  };
  if (strategy_) {
    for (const csp::Phase& phase : strategy_->phases) add(phase.variables);
  }
  for (const Output& output : flat_.outputs) {
    for (const Term& item : scalarsOf(output.value)) add(variables_.parts(item));
  }
  for (std::size_t place = 0; place < flat_.variables.size(); ++place) {
    if (!flat_.variables[place].isIntroduced) add(variables_.madeParts(place));
  }
}

bool Instance::isConclusive(bool foundSolution) const {
  const bool beatsCost = foundSolution && flat_.objective.kind == Term::Kind::variable;
  for (std::size_t place = 0; place < flat_.variables.size(); ++place) {
    for (const bool above : {false, true}) {
      const bool isWorse = beatsCost && std::cmp_equal(place, flat_.objective.value) &&
                           above == (goal() == FlatModel::Goal::minimize);
      if (!isWorse && variables_.isClipped(place, above)) return false;
    }
  }
  return true;
}

void Instance::append(std::string& out, const csp::Solution& solution) const {
  for (const auto& [name, value, indexSets] : flat_.outputs) {
    out.append(name).append(" = ");
    if (!indexSets.empty()) out += concat("array", indexSets.size(), "d(");
    for (const Term& indices : indexSets) {
      out += indices.items.empty()
                 ? "{}, "
                 : concat(indices.items[0].value, "..", indices.items[1].value, ", ");
    }
    if (!indexSets.empty()) out += '[';
    std::string_view separator;
    for (const Term& item : scalarsOf(value)) {
      const std::int64_t number = variables_.valueOf(item, solution);
      out += std::exchange(separator, ", ");
      if (item.isBoolean) {
        out += number != 0 ? "true" : "false";
      } else {
        printing::appendText(out, number);
      }
    }
    out += indexSets.empty() ? ";\n" : "]);\n";
  }
}

}  // namespace backtrack::flatzinc
