// --candidates, --why and --hints.

#include <boost/algorithm/string/join.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "puzzle/puzzle_job.hpp"

namespace backtrack::cli::detail {
namespace {

using Data = nlohmann::ordered_json;
using Words = std::vector<std::string>;

std::string textOf(const Data& data) {
  return data.dump(-1, ' ', false, Data::error_handler_t::replace) + "\n";
}

/// "a, b and c".
std::string inWords(Words parts) {
  if (parts.size() < 2) return parts.empty() ? "" : parts[0];
  const std::string last = std::move(parts.back());
  parts.pop_back();
  return boost::algorithm::join(parts, ", ") + " and " + last;
}

std::string counted(std::size_t count, const char* noun) {
  return concat(count, " ", noun, count == 1 ? "" : "s");
}

/// In the puzzle's own words for its values, if it has any.
std::string sentenceOf(const csp::Fact& fact, const csp::Puzzle& puzzle) {
  const bool isEqual = fact.relation() == csp::Relation::equal;
  if ((!isEqual && fact.relation() != csp::Relation::notEqual) || fact.value() < 0 ||
      fact.value() >= std::ssize(puzzle.valueNames)) {
    return concat(fact);
  }
  return concat(puzzle.model.nameOf(fact.variable()), isEqual ? " is " : " is not ",
                puzzle.valueNames[fact.value()]);
}

Data dataOf(const csp::Fact& fact, const csp::Puzzle& puzzle) {
  constexpr std::array relations{"=", "!=", "<=", ">="};
  return {{"variable", puzzle.model.nameOf(fact.variable())},
          {"relation", relations.at(static_cast<std::size_t>(fact.relation()))},
          {"value", fact.value()},
          {"text", sentenceOf(fact, puzzle)}};
}

std::string hintOf(const csp::Deduction& step, const csp::Puzzle& puzzle, const csp::Model& model) {
  Words rules;
  Words causes;
  for (const std::size_t rule : step.rules) rules.push_back("“" + model.nameOfRule(rule) + "”");
  for (const csp::Fact& cause : step.causes) causes.push_back(sentenceOf(cause, puzzle));
  return printing::oneLine(concat(sentenceOf(step.fact, puzzle), ", by ", inWords(rules),
                                  causes.empty() ? "" : ", since ", inWords(causes), "."));
}

Data dataOf(const csp::Deduction& step, const csp::Puzzle& puzzle, const csp::Model& model) {
  Data data{
      {"fact", dataOf(step.fact, puzzle)}, {"rules", Data::array()}, {"causes", Data::array()}};
  for (const std::size_t rule : step.rules) data["rules"].push_back(model.nameOfRule(rule));
  for (const csp::Fact& cause : step.causes) data["causes"].push_back(dataOf(cause, puzzle));
  return data;
}

}  // namespace

int PuzzleJob::answer() {
  session_.beginJob(Uses::list | Uses::seed | (options_.hints ? Uses::observer : Uses::nothing),
                    options_.why     ? "--why"
                    : options_.hints ? "--hints"
                                     : "--candidates");
  if (options_.tree) watching_ = {&session_.inspection.addForScenes("--hints")};
  Results results(session_);
  const auto [text, status, stats] = options_.why     ? why()
                                     : options_.hints ? hints(results)
                                                      : candidates();
  session_.endJob();
  if (text && options_.format == "svg") results.writeEntry(*text);
  if (text && options_.format != "svg") results.writeText(*text);
  if (text) results.close();
  const int exitStatus = conclude(session_, status, stats);
  if (text || !isAnswer(status)) return exitStatus;
  session_.console.message("no solution; --why names the cause");
  return noSolution;
}

Result<std::optional<std::string>> PuzzleJob::candidates() {
  const auto found =
      csp::candidates(model_, cells_, session_.limits(), csp::Seed{options_.seed.value_or(0)});
  Result<std::optional<std::string>> answer{std::nullopt, found.status, found.stats};
  if (found.stats.solutions == 0 && isAnswer(found.status)) return answer;

  std::map<std::uint64_t, const csp::Domain*> byKey;
  Words words;
  Data lists = Data::array();
  for (std::size_t place = 0; place < cells_.size(); ++place) {
    const csp::Domain& values = found.value[place];
    byKey.emplace(cells_[place].key(), &values);
    if (options_.format != "json" && options_.format != "line") continue;
    const std::string list = lists.emplace_back(std::vector(values.begin(), values.end())).dump();
    words.push_back(list.substr(1, list.size() - 2));
  }
  const csp::Known known([&](const csp::Var& x) {
    return byKey.contains(x.key()) ? *byKey.at(x.key()) : model_.domainOf(x);
  });
  if (options_.format == "json") {
    answer.value = textOf(lists);
  } else {
    answer.value =
        (options_.format == "line" ? boost::algorithm::join(words, " ") : drawn(known)) + "\n";
  }
  return answer;
}

/// The clues are blamed with all the rules in force. Only then is it asked which rules they need.
Result<std::optional<std::string>> PuzzleJob::why() {
  const csp::Seed seed{options_.seed.value_or(0)};
  const auto clues =
      csp::conflict(puzzle_.model, puzzle_.clueConditions(), session_.limits(), seed);
  Result<std::optional<std::string>> answer{std::nullopt, clues.status, clues.stats};
  if (!clues.value && !isAnswer(clues.status)) return answer;

  const std::size_t firstClue = puzzle_.model.rules().size();
  Words clueNames;
  Words ruleNames;
  if (clues.value) {
    csp::Model blamed = puzzle_.model.withoutRules();
    for (const std::size_t clue : *clues.value) {
      blamed.require(puzzle_.clues[clue].condition);
      clueNames.push_back(model_.nameOfRule(firstClue + clue));
    }
    Limits left = session_.limits();
    left.nodes -= clues.stats.nodes;
    const auto rules = csp::conflict(blamed, puzzle_.model.rules(), left, seed);
    for (const std::size_t rule : rules.value.value_or(csp::Indices()))
      ruleNames.push_back(model_.nameOfRule(rule));
    answer.stats += rules.stats;
    if (isAnswer(answer.status)) answer.status = rules.status;
  }

  if (options_.format == "json") {
    answer.value = textOf({{"solvable", !clues.value}, {"clues", clueNames}, {"rules", ruleNames}});
    return answer;
  }
  std::string& text = answer.value.emplace(clues.value ? "" : "The puzzle has a solution.\n");
  const auto addList = [&](const char* heading, const Words& names) {
    if (!names.empty()) text += concat(heading, "\n");
    for (const std::string& name : names) text += concat("  ", printing::oneLine(name), "\n");
  };
  addList(clueNames.size() == 1 ? "This clue cannot hold:" : "These clues cannot all hold:",
          clueNames);
  addList(clueNames.empty() ? "These rules cannot all hold:" : "The rules in the way:", ruleNames);
  if (text.empty() && isAnswer(answer.status)) text = "A variable has no values.\n";
  return answer;
}

/// Sentences are written as they come, and what is given back ends them.
Result<std::optional<std::string>> PuzzleJob::hints(Results& results) {
  auto steps =
      csp::deductions(model_, cells_, session_.limits(), csp::Seed{options_.seed.value_or(0)});
  std::map<std::size_t, std::size_t> sizes;
  Data data{{"steps", Data::array()}, {"difficulty", Data::object()}};
  std::optional<csp::Walkthrough> walkthrough;
  if (watching_) (*watching_)(walkthrough.emplace(model_).start());
  for (const csp::Deduction& step : steps) {
    if (walkthrough && !watching_->isCut()) (*watching_)(walkthrough->next(step));
    ++sizes[step.rules.size()];
    if (options_.format == "json") {
      data["steps"].push_back(dataOf(step, puzzle_, model_));
    } else {
      results.writeText(hintOf(step, puzzle_, model_) + "\n");
    }
  }
  Result<std::optional<std::string>> answer{std::nullopt, steps.status(), steps.stats()};
  if (sizes.empty() && answer.status == Status::exhausted) {
    const csp::Answer any = csp::solve(model_.withoutObjective(), session_.limits());
    if (!any.value && watching_) (*watching_)({Scene::Kind::end, {"no solution is found"}});
    if (!any.value) return {std::nullopt, any.status, answer.stats};
  }

  Words counts;
  for (const auto& [size, count] : sizes) {
    data["difficulty"][std::to_string(size)] = count;
    counts.push_back(counted(count, "step") + " of " + counted(size, "rule"));
  }
  const bool isComplete = answer.status == Status::exhausted;
  const std::string difficulty = counts.empty() ? "no steps" : boost::algorithm::join(counts, ", ");
  if (watching_) {
    (*watching_)(
        {Scene::Kind::end,
         {concat(isComplete ? "nothing more follows" : "the hints stop", ", after ", difficulty)}});
  }
  answer.value =
      options_.format == "json"
          ? textOf(data)
          : concat(isComplete ? "Difficulty: " : "Difficulty so far: ", difficulty, ".\n");
  return answer;
}

}  // namespace backtrack::cli::detail
