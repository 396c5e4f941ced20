#pragma once

// Reads one line of stored_models.txt, which describes its format.

#include <backtrack/csp.hpp>
#include <iterator>
#include <map>
#include <sstream>

namespace support {

namespace csp = backtrack::csp;

/// The number of a tree's nodes, and a digest of its shape and its solutions in their order.
inline std::vector<std::int64_t> pinOf(const csp::Problem& problem) {
  std::uint64_t digest = 0;
  const auto mix = [&](std::uint64_t word) { digest = backtrack::Random::derive(digest, word); };
  const auto all = backtrack::count(problem, [&](const backtrack::Step<csp::Problem>& step) {
    if (step.event == backtrack::Event::enter) mix(step.depth);
    if (step.event != backtrack::Event::solution) return;
    for (const int value : step.model.state()) mix(value);
  });
  return {static_cast<std::int64_t>(all.stats.nodes), static_cast<std::int64_t>(digest >> 33)};
}

class StoredModel {
 public:
  using Numbers = std::vector<std::int64_t>;

  explicit StoredModel(const std::string& line) {
    std::istringstream statements(line);
    for (std::string statement; std::getline(statements, statement, ';');) {
      std::istringstream words(statement);
      std::string word;
      words >> word;
      read(word, Numbers(std::istream_iterator<std::int64_t>(words), {}));
    }
  }

  csp::Model model;
  csp::Strategy strategy;
  std::vector<Numbers> pins;  // under the default strategy, and under this one

 private:
  using Indices = std::span<const std::int64_t>;

  void read(const std::string& word, const Numbers& n) {
    if (word == "require") return model.require(conditions_.at(n[0]));
    if (word == "pin") return pins.push_back(n);
    if (word == "row") return rows_.emplace_back().assign(n.begin(), n.end());
    if (word == "phase") {
      return strategy.phases.push_back({variables(Indices(n).subspan(2)),
                                        static_cast<csp::VariableOrder>(n[0]),
                                        static_cast<csp::ValueOrder>(n[1])});
    }
    if (word == "strategy") {
      strategy = {strategy.phases, static_cast<csp::VariableOrder>(n[0]),
                  static_cast<csp::ValueOrder>(n[1]), static_cast<csp::Strength>(n[2]),
                  static_cast<std::uint64_t>(n[3])};
    } else if (word == "range" || word == "values") {
      vars_.push_back(word == "range" ? model.var(n[0], n[1])
                                      : model.var(std::vector<int>(n.begin(), n.end())));
      exprs_.emplace_back(vars_.back());
    } else if (const auto made = number(word, n)) {
      exprs_.push_back(*made);
    } else {
      exprs_.emplace_back(conditions_.emplace(exprs_.size(), condition(word, n)).first->second);
    }
  }

  std::optional<csp::Expr> number(const std::string& word, const Numbers& n) const {
    if (word == "constant") return n[0];
    if (word == "offset") return exprs_[n[0]] + n[1];
    if (word == "sum") {
      return csp::sum(Indices(n).first(n.size() / 2), exprs(Indices(n).last(n.size() / 2)));
    }
    if (word == "*") return exprs_[n[0]] * exprs_[n[1]];
    if (word == "/") return exprs_[n[0]] / exprs_[n[1]];
    if (word == "%") return exprs_[n[0]] % exprs_[n[1]];
    if (word == "abs") return csp::abs(exprs_[n[0]]);
    if (word == "min") return csp::min(exprs(n));
    if (word == "max") return csp::max(exprs(n));
    if (word == "element") return csp::element(exprs(Indices(n).subspan(1)), exprs_[n[0]]);
    return std::nullopt;
  }

  csp::Condition condition(const std::string& word, const Numbers& n) {
    const auto parts = n | std::views::transform([&](auto at) { return conditions_.at(at); });
    if (word == "==") return exprs_[n[0]] == exprs_[n[1]];
    if (word == "!=") return exprs_[n[0]] != exprs_[n[1]];
    if (word == "<") return exprs_[n[0]] < exprs_[n[1]];
    if (word == "<=") return exprs_[n[0]] <= exprs_[n[1]];
    if (word == "not") return !conditions_.at(n[0]);
    if (word == "all") return csp::allOf(parts);
    if (word == "any") return csp::anyOf(parts);
    if (word == "allDifferent") {
      const auto strength =
          n[0] < 0 ? std::nullopt : std::optional(static_cast<csp::Strength>(n[0]));
      return csp::allDifferent(exprs(Indices(n).subspan(1)), strength);
    }
    if (word == "circuit") return csp::circuit(exprs(n));
    if (word == "inverse") {
      return csp::inverse(exprs(Indices(n).first(n.size() / 2)),
                          exprs(Indices(n).last(n.size() / 2)));
    }
    return conditionOnRows(word, n, std::exchange(rows_, {}));
  }

  csp::Condition conditionOnRows(const std::string& word, const Numbers& n,
                                 const std::vector<std::vector<int>>& rows) const {
    if (word == "table") return csp::table(variables(n), rows);
    if (word == "satisfies") {
      return csp::satisfies(variables(n), [rows](std::span<const int> values) {
        return std::ranges::count(rows, std::vector(values.begin(), values.end())) > 0;
      });
    }
    if (word != "regular") throw std::invalid_argument("unknown word: " + word);
    csp::Automaton automaton{rows[0][0], rows[0][1], {}, rows[1]};
    for (const auto& row : rows | std::views::drop(2)) {
      automaton.transitions.push_back({row[0], row[1], row[2]});
    }
    return csp::regular(exprs(n), automaton);
  }

  std::vector<csp::Expr> exprs(Indices indices) const {
    std::vector<csp::Expr> chosen;
    for (const std::int64_t index : indices) chosen.push_back(exprs_.at(index));
    return chosen;
  }

  std::vector<csp::Var> variables(Indices indices) const {
    std::vector<csp::Var> chosen;
    for (const std::int64_t index : indices) chosen.push_back(vars_.at(index));
    return chosen;
  }

  std::vector<csp::Var> vars_;
  std::vector<csp::Expr> exprs_;
  std::map<std::int64_t, csp::Condition> conditions_;
  std::vector<std::vector<int>> rows_;
};

}  // namespace support
