// Uses every constraint, strength and order of release 0.2.0, as its documentation described them.
// That release ran this program to write the files csp-*.json in tests/cli/checkpoints.

#include <backtrack/cli.hpp>
#include <backtrack/csp.hpp>
#include <map>

namespace {

namespace csp = backtrack::csp;
using Vars = std::vector<csp::Var>;

Vars sums(csp::Model& model) {
  const Vars x = model.vars(11, 0, 3);
  model.require(csp::sum(x) == 16 && x[0] + x[1] == x[2] + 1 && x[3] == x[4] - 1);
  model.require(csp::sum({3, -2, 5, 1}, {x[5], x[6], x[7], x[8]}) <= 9 && x[8] >= x[9]);
  model.require(2 * x[0] + 3 * x[5] - x[10] == 2 + x[9] && x[1] + x[6] != x[7]);
  model.require(x[2] + x[3] + x[5] + x[8] != 6 && x[9] != x[10] && -x[4] < x[7] - 1);
  model.require((x[0] > 1) + (x[5] == 2) + (x[8] != 0) <= 2);
  model.require(1'000'000'000'000'000'000 * x[6] <= 1'000'000'000'000'000'000 * x[7] + x[10]);
  return x;
}

Vars arithmetic(csp::Model& model) {
  Vars x = model.vars(5, -4, 5);
  x.push_back(model.var(-900, 900));
  model.require(x[0] * x[1] + x[2] * x[2] == x[3] + 6 && csp::abs(x[0] - x[4]) != 2);
  model.require(x[3] % 3 != x[1] / x[4] && csp::abs(x[2]) <= csp::max({x[0], x[4], 1}));
  model.require(x[5] / x[1] == 100 + csp::min({x[0], x[3]}) && x[5] % 7 < 2);
  return x;
}

Vars elements(csp::Model& model) {
  const Vars x = model.vars(7, 0, 4);
  model.require(csp::element({3, 1, 4, 1, 5}, x[0]) == x[1] + 1);
  model.require(csp::element(x | std::views::drop(3), x[2]) == x[0]);
  model.require(csp::count(x, 1) == 2 && csp::count(x, x[6]) <= 2);
  return x;
}

Vars logic(csp::Model& model) {
  const Vars x = model.vars(6, 0, 3);
  const csp::Condition shared = x[0] + x[1] < x[2] + 2;
  model.require(shared || (x[3] == x[4] && x[5] > 0));
  model.require(csp::anyOf({!shared, x[4] / x[5] == 1, csp::allOf({x[0] != x[3], x[1] >= 2})}));
  model.require((x[0] == 1) != (x[2] <= x[3]) && !(csp::element({x[0], x[1]}, x[4]) == 2));
  return x;
}

Vars different(csp::Model& model) {
  const Vars x = model.vars(9, 0, 8);
  std::vector<csp::Expr> sloped;
  for (int row = 0; row < 9; ++row) sloped.push_back(x[row] + row);
  model.require(csp::allDifferent(x) && csp::allDifferent(sloped) && x[2] < 3 && x[5] > 4);
  model.require(csp::allDifferent({x[0] - x[1], x[2], x[3] - x[4]}, csp::Strength::bounds));
  return x;
}

Vars tables(csp::Model& model) {
  const Vars x = model.vars(6, 0, 5);
  std::vector<std::vector<int>> rows;
  for (int row = 0; row < 216; ++row) {
    if (row * row % 7 < 2) rows.push_back({row / 36, row / 6 % 6, row % 6});
  }
  for (int at = 0; at < 4; ++at) model.require(csp::table({x[at], x[at + 1], x[at + 2]}, rows));
  model.require(csp::satisfies({x[0], x[3], x[5]}, [](auto v) { return (v[0] ^ v[1]) != v[2]; }));
  return x;
}

/// Accepts the sequences of 0, 1 and `third` in which no symbol stands three times in a row.
csp::Automaton noTriples(int third) {
  csp::Automaton automaton{7, 0, {}, {1, 2, 3, 4, 5, 6}};
  for (int symbol = 0; symbol < 3; ++symbol) {
    for (int from = 0; from < 7; ++from) {
      if (from == 4 + symbol) continue;
      const int to = from == 1 + symbol ? 4 + symbol : 1 + symbol;
      automaton.transitions.push_back({from, symbol == 2 ? third : symbol, to});
    }
  }
  return automaton;
}

Vars automata(csp::Model& model) {
  Vars x = model.vars(4, 0, 3);
  model.require(csp::regular(x, noTriples(2)));
  for (int more = 0; more < 3; ++more) x.push_back(model.var({0, 1, 5, 200}));
  model.require(csp::regular(x | std::views::drop(2), noTriples(200)));
  return x;
}

Vars tours(csp::Model& model) {
  const Vars next = model.vars(7, 0, 6);
  const Vars previous = model.vars(7, 0, 6);
  model.require(csp::circuit(next) && csp::inverse(next, previous) && previous[3] < next[5]);
  return next;
}

Vars nested(csp::Model& model) {
  const Vars x = model.vars(6, 0, 2);
  const auto front = x | std::views::take(3);
  const auto back = x | std::views::drop(3);
  model.require(!csp::allDifferent(front) || csp::circuit(back) || csp::inverse(front, back));
  model.require(!csp::table({x[0], x[4]}, {{0, 1}, {2, 2}}));
  model.require(csp::regular(x, noTriples(2)) +
                    csp::satisfies({x[1], x[5]}, [](auto v) { return v[0] <= v[1]; }) >=
                1);
  return x;
}

Vars wide(csp::Model& model) {
  const Vars x{model.var(0, 1'000'000), model.var(-300, 300), model.var({-70'000, 3, 4, 90'000}),
               model.var(0, 9'000)};
  model.require(x[0] == 3'001 * x[1] + x[3] && x[3] % 4'000 == 7 && x[3] != 4'007);
  model.require(x[1] % 5 == 0 && x[2] != x[1] + 4 && x[0] != 45'022);
  return x;
}

Vars many(csp::Model& model) {
  const Vars x = model.vars(270, 0, 2);
  model.require(csp::sum(x) == 2 && csp::max(x) == csp::max({x[7], x[100], x[269]}));
  return x;
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, Vars (*)(csp::Model&)> models{{"sums", sums},
                                                            {"arithmetic", arithmetic},
                                                            {"elements", elements},
                                                            {"logic", logic},
                                                            {"different", different},
                                                            {"tables", tables},
                                                            {"automata", automata},
                                                            {"tours", tours},
                                                            {"nested", nested},
                                                            {"wide", wide},
                                                            {"many", many}};
  const std::map<std::string, csp::VariableOrder> orders{
      {"input", csp::VariableOrder::input},
      {"fewestValues", csp::VariableOrder::fewestValues},
      {"mostValues", csp::VariableOrder::mostValues},
      {"smallest", csp::VariableOrder::smallest},
      {"largest", csp::VariableOrder::largest},
      {"largestRegret", csp::VariableOrder::largestRegret}};
  const std::map<std::string, csp::ValueOrder> valueOrders{
      {"least", csp::ValueOrder::least},   {"most", csp::ValueOrder::most},
      {"median", csp::ValueOrder::median}, {"middle", csp::ValueOrder::middle},
      {"split", csp::ValueOrder::split},   {"splitUpper", csp::ValueOrder::splitUpper},
      {"random", csp::ValueOrder::random}};
  const std::map<std::string, csp::Strength> strengths{{"value", csp::Strength::value},
                                                       {"bounds", csp::Strength::bounds},
                                                       {"domain", csp::Strength::domain}};

  std::string name, order, values, strength;
  bool phases = false;
  backtrack::cli::Command command("constraints", "A program of release 0.2.0.");
  command.argument("MODEL", name, "which model")
      .argument("ORDER", order, "of the variables")
      .argument("VALUES", values, "their order")
      .argument("STRENGTH", strength, "of allDifferent")
      .flag("phases", phases, "fix two of the variables first");
  return command.run(argc, argv, [&] {
    csp::Model model;
    const Vars x = models.at(name)(model);
    csp::Strategy strategy{{}, orders.at(order), valueOrders.at(values), strengths.at(strength), 7};
    if (phases) {
      strategy.phases = {{{x[3], x[1]}, csp::VariableOrder::largest, csp::ValueOrder::median}};
    }
    return model.problem(strategy);
  });
}
