// Reads what a constraint model says of its search, and checks each claim by brute force.

#include <gmock/gmock.h>

#include <backtrack/observers.hpp>
#include <map>
#include <sstream>

#include "csp/random_models.hpp"

namespace show_test {

using namespace support;
using backtrack::Event;
using backtrack::Picture;
using backtrack::Remark;
using backtrack::printing::concat;
using testing::ElementsAre;
using testing::HasSubstr;
using Domains = std::vector<Values>;
using Check = std::function<bool(const Values&)>;
using Checks = std::map<std::string, Check>;

/// Such as "x2 ≠ 1, 3..5", of a variable that has its default name.
struct Fact {
  std::size_t var = 0;
  std::string relation{};
  std::vector<std::pair<int, int>> runs{};

  bool allows(int value) const {
    if (relation == "≤") return value <= runs.at(0).first;
    if (relation == "≥") return value >= runs.at(0).first;
    const auto has = [&](const auto& run) { return run.first <= value && value <= run.second; };
    return std::ranges::any_of(runs, has) != (relation == "≠");
  }
  void narrow(Domains& domains) const {
    std::erase_if(domains[var], [&](int value) { return !allows(value); });
  }
  bool holdsIn(const Domains& domains) const {
    return std::ranges::all_of(domains[var], [&](int value) { return allows(value); });
  }
};

struct Claim {
  explicit Claim(std::string text) {
    const std::string open = "“";
    const std::string close = "”";
    for (std::size_t at = 0; (at = text.find(open)) != std::string::npos;) {
      const std::size_t end = text.find(close, at);
      constraints.push_back(text.substr(at + open.size(), end - at - open.size()));
      text.erase(at, end + close.size() - at);
    }
    std::istringstream words(text);
    std::vector<Fact>* part = &stated;
    for (std::string word; words >> word;) {
      if (word == "by") part = nullptr;
      if (word == "since") part = &since;
      if (word == "so") part = &so;
      isCutShort |= word.starts_with("more") || word == "many";
      if (part) read(word, *part);
    }
  }

  static void read(const std::string& word, std::vector<Fact>& facts) {
    if (word[0] == 'x') facts.push_back({std::stoul(word.substr(1))});
    if (facts.empty()) return;
    if (word == "≠" || word == "≤" || word == "≥") facts.back().relation = word;
    if (word[0] != '-' && std::isdigit(static_cast<unsigned char>(word[0])) == 0) return;
    const std::size_t dots = word.find("..");
    const int last = std::stoi(dots == std::string::npos ? word : word.substr(dots + 2));
    facts.back().runs.emplace_back(std::stoi(word), last);
  }

  std::vector<Fact> stated, since, so;
  std::vector<std::string> constraints;
  bool isCutShort = false;
};

/// Whether some values from the domains meet the claim's constraints, but not what it states.
bool hasCounterexample(const Claim& claim, const Domains& domains, const Checks& checks,
                       Values& values) {
  if (values.size() == domains.size()) {
    const auto holds = [&](const std::string& name) { return checks.at(name)(values); };
    if (!claim.stated.empty() && claim.stated[0].allows(values[claim.stated[0].var])) return false;
    return std::ranges::all_of(claim.constraints, holds);
  }
  return std::ranges::any_of(domains[values.size()], [&](int value) {
    values.push_back(value);
    const bool found = hasCounterexample(claim, domains, checks, values);
    values.pop_back();
    return found;
  });
}

/// Keeps the domains by the remarks alone. With `checks` it also proves each remark.
struct Auditor {
  std::vector<csp::Var> vars;
  std::vector<Domains> path;  // starts with the declared domains
  Checks checks{};
  int deductions = 0;
  int links = 0;
  Fact choice{};
  bool isVague = false;  // a remark at this node has not said which values were lost

  void operator()(const backtrack::Step<csp::Problem>& step) {
    if (step.event == Event::accept) {
      choice = Claim(step.model.describe(*step.choice).text).stated.at(0);
    }
    if (step.event == Event::leave) path.pop_back();
    if (step.event == Event::fail) {
      EXPECT_FALSE(step.model.consequences().failure.empty());
    }
    if (step.event != Event::enter) return;

    const auto [forced, failure] = step.model.consequences();
    isVague = false;
    Domains domains = path.back();
    if (step.depth > 0) choice.narrow(domains);
    if (!failure.empty()) auditChain(failure, path.back());
    for (const Remark& remark : forced) audit(remark, domains, domains);
    deductions += static_cast<int>(forced.size());
    path.push_back(domains);
    // A list of more than 32 runs of values leaves some out.
    const bool isElided = std::ranges::any_of(forced, [](const Remark& remark) {
      return remark.text.find(", …, ") != std::string::npos;
    });
    for (std::size_t x = 0; failure.empty() && x < vars.size(); ++x) {
      const csp::Domain left = step.model.domain(vars[x]);
      if (isElided) path.back()[x].assign(left.begin(), left.end());
      EXPECT_EQ(Values(left.begin(), left.end()), path.back()[x]) << "x" << x;
    }
  }

  /// The claim must follow from `premises`, and its causes must be `known` already.
  void audit(const Remark& remark, Domains premises, Domains& known) {
    SCOPED_TRACE(remark.text);
    const Claim claim(remark.text);
    if (remark.text.find(" is narrowed") != std::string::npos) {
      isVague = true;
      return;
    }
    for (const Fact& cause : claim.since) {
      EXPECT_TRUE(claim.isCutShort || cause.holdsIn(known));
      cause.narrow(premises);
    }
    const bool canProve = !checks.empty() && !claim.constraints.empty() && !claim.isCutShort;
    if (Values none; canProve && !isVague) {
      EXPECT_FALSE(hasCounterexample(claim, premises, checks, none));
    }
    for (const Fact& fact : claim.stated) fact.narrow(known);
    for (const Fact& fact : claim.so) EXPECT_TRUE(fact.holdsIn(known));
  }

  /// Below the root a link rests only on the causes that it names, and on the root's domains.
  void auditChain(const std::vector<Remark>& chain, Domains known) {
    for (const Remark& link : chain) audit(link, path.size() > 1 ? path[1] : known, known);
    EXPECT_THAT(chain.back().text, HasSubstr(" cannot hold"));
    links += static_cast<int>(chain.size());
  }
};

/// A few named constraints of every kind, over five variables.
class NamedModel {
 public:
  explicit NamedModel(std::uint64_t seed) : random_(seed) {
    for (int count = 0; count < 5; ++count) {
      Values& values = declared.emplace_back();
      const int size = below(4) == 0 ? 2 : 4;
      for (int value = 0; value < size; ++value) values.push_back(value);
      if (below(6) == 0) values.push_back(below(2) == 0 ? 100 : 9000);
      vars.push_back(model.var(values));
    }
    const csp::Expr shared = csp::abs(vars[0] - vars[1]);
    for (int count = 3 + below(3); count > 0; --count) {
      const Rule made = rule(shared);
      model.require(made.condition, concat("rule ", count));
      checks[concat("rule ", count)] = made.holds;
    }
  }

  csp::Model model;
  std::vector<csp::Var> vars;
  Domains declared;
  Checks checks;

 private:
  int below(int bound) { return static_cast<int>(random_.below(bound)); }

  Rule rule(const csp::Expr& shared) {
    const int a = below(5);
    const int b = (a + 1 + below(2)) % 5;
    const int c = (a + 3 + below(2)) % 5;
    const int k = below(4);
    const csp::Var& x = vars[a];
    const csp::Var& y = vars[b];
    const csp::Var& z = vars[c];
    using V = const Values&;
    switch (below(15)) {
      case 0: return {x != k, [=](V v) { return v[a] != k; }};
      case 1: return {x < y + k, [=](V v) { return v[a] < v[b] + k; }};
      case 2: return {x + y - z == k, [=](V v) { return v[a] + v[b] - v[c] == k; }};
      case 3: return {x * y == z + k, [=](V v) { return v[a] * v[b] == v[c] + k; }};
      case 4: return {x == k || y > z, [=](V v) { return v[a] == k || v[b] > v[c]; }};
      case 5: return {(x + y) % 3 == z, [=](V v) { return (v[a] + v[b]) % 3 == v[c]; }};
      case 6: return {shared >= k, [=](V v) { return std::abs(v[0] - v[1]) >= k; }};
      case 7: return {shared == z, [=](V v) { return std::abs(v[0] - v[1]) == v[c]; }};
      case 8:
        return {csp::element(std::vector{x, y}, z) == k,
                [=](V v) { return v[c] < 2 && v[v[c] == 0 ? a : b] == k; }};
      case 9:
        return {csp::table({x, y}, {{0, k}, {1, 3}, {3, 0}, {3, 1}}), [=](V v) {
                  return v[a] == 3 ? v[b] < 2 : v[a] < 2 && v[b] == (v[a] == 0 ? k : 3);
                }};
      case 10:
        return {csp::satisfies({x, y}, [](std::span<const int> v) { return (v[0] ^ v[1]) != 1; }),
                [=](V v) { return (v[a] ^ v[b]) != 1; }};
      case 11: return {thermometer({x, y}, k < 2), [=](V v) { return v[a] < v[b]; }};
      case 12: return {z == k || noRepeats({x, y}), [=](V v) { return v[c] == k || v[a] != v[b]; }};
      default:
        return {csp::allDifferent(std::vector{x, y, z}, static_cast<csp::Strength>(k % 3)),
                [=](V v) { return v[a] != v[b] && v[a] != v[c] && v[b] != v[c]; }};
    }
  }

  backtrack::Random random_;
};

std::string traceOf(const csp::Model& model) {
  std::ostringstream out;
  backtrack::count(model.problem(), backtrack::Trace(out));
  return out.str();
}

std::vector<std::string> textsOf(const Picture& picture) {
  std::vector<std::string> texts;
  for (const Picture::Cell& cell : picture.cells) {
    texts.push_back(cell.mark == Picture::Mark::attacked ? "~" + cell.text : cell.text);
  }
  return texts;
}

TEST(CspShown, EachRemarkFollowsFromTheConstraintsThatItNames) {
  int deductions = 0;
  int links = 0;
  for (std::uint64_t seed = 0; seed < modelsToTry(150) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const NamedModel made(seed);
    Auditor auditor{made.vars, {made.declared}, made.checks};
    const csp::Strategy strategy{.values = static_cast<csp::ValueOrder>(seed % 6)};
    backtrack::count(made.model.problem(strategy), auditor, backtrack::Limits{.nodes = 40});
    deductions += auditor.deductions;
    links += auditor.links;
  }
  EXPECT_GT(deductions, 1000);
  EXPECT_GT(links, 200);
}

TEST(CspShown, TheRemarksAccountForEveryValueOfEveryKindOfConstraint) {
  int links = 0;
  for (std::uint64_t seed = 0; seed < modelsToTry(400) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomModel made(seed, static_cast<Kind>(seed % 11));
    const csp::Problem problem = made.model.problem(made.strategy());
    if (!problem.consequences().failure.empty()) {
      EXPECT_THAT(made.bruteForce(), testing::IsEmpty());
      continue;
    }
    Auditor auditor{made.vars, {{}}};
    for (const csp::Var& x : made.vars) {
      const csp::Domain values = problem.domain(x);
      auditor.path[0].emplace_back(values.begin(), values.end());
    }
    backtrack::count(problem, auditor, backtrack::Limits{.nodes = 40});
    links += auditor.links;
  }
  EXPECT_GT(links, 20);
}

TEST(CspShown, TheTraceHasTheUsersNamesAndTheChainOfReasons) {
  csp::Model model;
  const csp::Var ann = model.var(1, 3, "Ann");
  const csp::Var bob = model.var(1, 3, "Bob");
  const csp::Var cy = model.var(1, 3, "Cy");
  model.require(csp::allDifferent(std::vector{ann, bob, cy}), "one to a seat");
  model.require(cy != 3);
  model.require(bob != 3);
  model.require(ann != 3 || bob > cy, "a wish");
  EXPECT_THAT(traceOf(model), testing::StartsWith(R"(=> Cy ≠ 3, by “Cy != 3”
=> Bob ≠ 3, by “Bob != 3”
=> Bob can be 1 or 2
try Bob = 1
apply Bob = 1
  => Ann ≠ 1, by “one to a seat”
  => Cy ≠ 1, by “one to a seat”, so Cy = 2
  => Ann ≠ 2, by “one to a seat”, so Ann = 3
  reason: Bob = 1 is chosen
  reason: Ann ≠ 1, by “one to a seat”, since Bob = 1
  reason: Cy ≠ 1, by “one to a seat”, since Bob = 1, so Cy = 2
  reason: Ann ≠ 2, by “one to a seat”, since Cy = 2, so Ann = 3
  dead end: “a wish” cannot hold, since Ann = 3 and Cy ≥ 2
undo Bob = 1
)"));
}

TEST(CspShown, ADeadRootGivesItsReasons) {
  csp::Model model;
  const std::vector<csp::Var> q = model.vars(3, 1, 9, "q");
  model.require(q[2] != 5);
  model.require(q[0] >= 7);
  model.require(csp::table({q[1]}, {{2}, {4}}), "even and small");
  model.require(q[0] < q[1]);
  std::vector<std::string> chain;
  for (const Remark& link : model.problem().consequences().failure) chain.push_back(link.text);
  EXPECT_THAT(chain,
              ElementsAre("q[0] ≥ 7, by “7 <= q[0]”", "q[1] can be 2 or 4, by “even and small”",
                          testing::StartsWith("“q[0] < q[1]” cannot hold")));

  model.var(1, 0, "void");
  EXPECT_THAT(traceOf(model), HasSubstr("dead end: void has no values\n"));
  EXPECT_THAT(textsOf(model.problem().draw()), testing::Contains("void"));
}

TEST(CspShown, ARingOfSumsIsNamedAsAWhole) {
  for (const int most : {5000, 1'000'000}) {
    csp::Model model;
    const csp::Var x = model.var(0, most, "x");
    const csp::Var y = model.var(0, most, "y");
    const csp::Var loose = model.var(0, 1, "loose");
    model.require(x < y);
    model.require(loose == 1 || y < x, "back");
    std::ostringstream out;
    backtrack::first(model.problem(), backtrack::Trace(out));
    EXPECT_THAT(
        out.str(),
        HasSubstr("“x < y” and “back” cannot hold together, since loose = 0\nundo loose = 0\n"));
    EXPECT_THAT(out.str(), HasSubstr("solution 0 1 1\n"));
    EXPECT_LT(out.str().size(), 5000U);
  }
}

TEST(CspShown, ATableStrikesOutTheValuesThatAreLost) {
  csp::Model model;
  const csp::Var a = model.var(1, 3, "a");
  const csp::Var b = model.var(std::vector{2, 4}, "b");
  const csp::Var total = model.var(0, 1000, "total");
  model.require(a > b);
  model.require(total >= 100 * a && total != 500);
  const csp::Problem problem = model.problem();
  EXPECT_THAT(textsOf(problem.draw()), ElementsAre("a", "~1", "~2", "3", "", "",  //
                                                   "b", "", "2", "", "~4", "",    //
                                                   "total", "", "", "", "", "300..499, 501..1000"));
  const std::vector<Remark> forced = problem.consequences().forced;
  const auto ofA = std::ranges::find(forced, "a = 3, by “b < a”", &Remark::text);
  ASSERT_NE(ofA, forced.end());
  EXPECT_THAT(ofA->cells, testing::ElementsAre(1, 2));
}

TEST(CspShown, ARectangleMakesAGridAndNamesDoNot) {
  csp::Model named;
  for (const char* name : {"r1c1", "r1c2"}) named.var(1, 3, name);
  EXPECT_THAT(textsOf(named.problem().draw()),
              ElementsAre("r1c1", "1", "2", "3", "r1c2", "1", "2", "3"));

  csp::Model model;
  const csp::Rectangle cells(model, 1, 2, 1, 3);
  model.require(cells[{0, 0}] < cells[{0, 1}]);
  EXPECT_THAT(textsOf(model.problem().draw()), ElementsAre("{1 2}", "{2 3}"));
}

TEST(CspShown, ADeductionHasItsArgumentAndThePictureOfItsMoment) {
  csp::Model model;
  const csp::Rectangle cells(model, 1, 4, 1, 4);
  const std::vector<csp::Var> x(cells.begin(), cells.end());
  model.require(x[0] + x[1] == 3, "pair");
  model.require(csp::allDifferent(x, csp::Strength::domain), "row");
  const csp::Problem problem = model.problem();
  const backtrack::Consequences all = problem.consequences();
  EXPECT_EQ(all.drawBefore().cells[0].text, "{1 2 3 4}");

  const Remark& first = all.forced.at(0);
  EXPECT_EQ(first.text + first.detail,
            "r1c1 ≤ 2, by “pair” (otherwise the sum is at least 4, not 3)");
  EXPECT_THAT(textsOf(first.draw()), ElementsAre("{1 2}", "{1 2 3 4}", "{1 2 3 4}", "{1 2 3 4}"));
  const Remark& hall = all.forced.at(2);
  EXPECT_THAT(hall.detail, testing::EndsWith("r1c1 and r1c2 use up 1 and 2)"));
  EXPECT_THAT(hall.rule.cells, ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(hall.causes.cells, ElementsAre(0, 1));
}

}  // namespace show_test
