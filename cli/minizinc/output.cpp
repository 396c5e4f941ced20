#include "output.hpp"

namespace backtrack::flatzinc {
namespace {

void appendValue(std::string& out, std::int64_t value, bool isBoolean) {
  if (isBoolean) {
    out += value != 0 ? "true" : "false";
  } else {
    printing::appendText(out, value);
  }
}

}  // namespace

void Output::add(std::string_view name, const Term& value, std::span<const Term> indexSets,
                 Variables& variables) {
  text_.append(name).append(" = ");
  if (!indexSets.empty()) text_ += concat("array", indexSets.size(), "d(");
  for (const Term& indices : indexSets) {
    const std::span<const Term> range = indices.items();
    text_ += range.empty() ? "{}, " : concat(range[0].value, "..", range[1].value, ", ");
  }
  if (!indexSets.empty()) text_ += '[';
  std::string_view separator;
  for (const Term& item : scalarsOf(value)) {
    text_ += std::exchange(separator, ", ");
    if (isConstant(item)) {
      appendValue(text_, item.value, item.isBoolean);
    } else {
      gaps_.push_back({text_.size(), variables.number(item), item.isBoolean});
      variables.project(item);
    }
  }
  text_ += indexSets.empty() ? ";\n" : "]);\n";
}

void Output::append(std::string& out, const csp::Solution& solution) const {
  std::size_t written = 0;
  for (const auto& [place, variable, isBoolean] : gaps_) {
    out.append(text_, written, place - written);
    appendValue(out, solution[variable], isBoolean);
    written = place;
  }
  out.append(text_, written);
}

}  // namespace backtrack::flatzinc
