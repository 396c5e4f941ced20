#include <backtrack/csp/walkthrough.hpp>

#include "show/justification.hpp"
#include "show/layout.hpp"

namespace backtrack::csp {

struct Walkthrough::State {
  explicit State(const detail::Statement& stated)
      : statement(stated), layout(stated), domains(stated.domains) {}

  detail::ValuesOf values() const {
    return [this](core::VarId x) { return domains[x - 1]; };
  }
  std::function<Picture()> drawing() const {
    return [this] { return layout.draw(values()); };
  }
  std::string textOf(const core::Atom& fact) const {
    return detail::factText(statement, detail::plainest(statement, fact));
  }

  const detail::Statement& statement;
  detail::Layout layout;
  std::vector<core::ValueSet> domains;
};

Walkthrough::Walkthrough(const Model& model)
    : state_(std::make_unique<State>(statementOf(model))) {}
Walkthrough::~Walkthrough() = default;

Scene Walkthrough::start() const {
  return {.remark = {.text = "nothing is deduced yet", .draw = state_->drawing()}};
}

Scene Walkthrough::next(const Deduction& step) {
  const detail::Statement& statement = state_->statement;
  const detail::Layout& layout = state_->layout;
  const core::Atom fact = statement.atomOf(step.fact);
  Scene scene{Scene::Kind::hint};
  std::vector<core::Index> rules;
  for (const std::size_t rule : step.rules) {
    const core::Index index = rules.emplace_back(static_cast<core::Index>(rule));
    if (rule >= statement.constraints.size())
      throw std::out_of_range(printing::concat("there is no rule ", rule));
    scene.parts.push_back(
        {.text = detail::rulesText(statement, {index}), .rule = layout.scopeOf({index})});
  }
  core::Facts causes;
  for (const Fact& cause : step.causes) {
    const core::Atom known = causes.emplace_back(statement.atomOf(cause));
    scene.parts.push_back(
        {.text = state_->textOf(known), .causes = layout.homesOf(core::Facts{known})});
  }

  const core::ValueSet before = state_->domains[fact.var - 1];
  const core::ValueSet after = detail::satisfying(before, fact);
  scene.remark = layout.remarkOn(
      fact.var,
      state_->textOf(fact) + detail::prefixed(", by ", detail::rulesText(statement, rules)) +
          detail::sinceText(statement, causes),
      [&](core::Value value) { return before.contains(value) && !after.contains(value); });
  scene.remark.rule = layout.scopeOf(rules);
  scene.remark.causes = layout.homesOf(causes);
  if (rules.size() == 1) {
    const detail::Justification justification(statement, state_->values());
    scene.remark.detail = detail::prefixed(": ", justification.forDeduction(rules[0], {fact}));
  }
  scene.remark.draw = state_->drawing();
  state_->domains[fact.var - 1] = after;
  return scene;
}

}  // namespace backtrack::csp
