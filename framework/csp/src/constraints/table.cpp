#include "constraints/table.hpp"

#include <backtrack/csp/constraints.hpp>
#include <backtrack/printing.hpp>
#include <map>

#include "constraints/compact_table.hpp"

namespace backtrack::csp::core {
namespace {

class Table final : public Constraint {
 public:
  explicit Table(std::vector<std::vector<int>> rows) : rows_(std::move(rows)) {}

  std::string_view name() const override { return "table"; }

  std::string fault(std::span<const Bounds> operands) const override {
    const auto row = std::ranges::find_if(
        rows_, [&](const auto& values) { return values.size() != operands.size(); });
    if (row == rows_.end()) return {};
    return printing::concat("row ", row - rows_.begin(), " of a table has length ", row->size(),
                            ", but there are ", operands.size(), " variables");
  }

  bool holds(std::span<const Value> operands) const override {
    return std::ranges::any_of(rows_,
                               [&](const auto& row) { return std::ranges::equal(row, operands); });
  }

  void post(Builder& builder, Operands operands) const override {
    if (operands.numbers.empty()) return builder.impose(rows_.empty() ? never : always);
    postTable(builder, operands.numbers, endToEnd({}));
  }

  std::optional<Condition> decompose(Builder& builder,
                                     const std::vector<Expr>& operands) const override {
    std::vector<Condition> matches;
    for (const auto& row : rows_) {
      builder.checkLimits();
      std::vector<Condition> parts;
      for (std::size_t column = 0; column < row.size(); ++column)
        parts.push_back(operands[column] == row[column]);
      matches.push_back(allOf(parts));
    }
    return anyOf(matches);
  }

  std::optional<std::vector<Value>> parameters() const override {
    return endToEnd({std::ssize(rows_)});
  }

 private:
  std::vector<Value> endToEnd(std::vector<Value> values) const {
    for (const auto& row : rows_) values.insert(values.end(), row.begin(), row.end());
    return values;
  }

  std::vector<std::vector<int>> rows_;
};

}  // namespace

void postTable(Builder& builder, const std::vector<View>& views, const std::vector<Value>& rows) {
  // One column for each variable; a row that gives a variable two values is dropped.
  std::vector<View> variables;
  std::vector<std::size_t> columnOf;
  std::map<VarId, std::size_t> columns;
  for (const View x : views) {
    const auto [place, isNew] = columns.try_emplace(x.var, variables.size());
    if (isNew) variables.push_back({x.var});
    columnOf.push_back(place->second);
  }
  std::vector<Value> kept;
  std::vector<Value> row(variables.size());
  for (auto given = rows.begin(); given != rows.end(); given += std::ssize(views)) {
    bool fits = true;
    for (Index index = 0; index < views.size(); ++index)
      row[columnOf[index]] = views[index].toVar(given[index]);
    for (Index index = 0; index < views.size() && fits; ++index) {
      fits = row[columnOf[index]] == views[index].toVar(given[index]) &&
             builder.contains(views[index], given[index]);
    }
    if (fits) kept.insert(kept.end(), row.begin(), row.end());
  }

  for (std::size_t column = 0; column < variables.size(); ++column) {
    std::vector<Value> values;
    for (std::size_t at = column; at < kept.size(); at += variables.size())
      values.push_back(kept[at]);
    builder.restrict(variables[column], std::move(values));
  }
  if (variables.size() > 1) builder.add<CompactTable>(variables, std::move(kept));
}

}  // namespace backtrack::csp::core

namespace backtrack::csp {

Condition table(const List<Var>& variables, std::vector<std::vector<int>> rows) {
  return core::conditionOf(std::make_shared<core::Table>(std::move(rows)), variables.items());
}

}  // namespace backtrack::csp
