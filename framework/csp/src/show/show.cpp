// What a Problem tells traces and the page.

#include "show/narrator.hpp"

namespace backtrack::csp {
namespace detail {

/// All that only a search that is shown needs.
struct Replay {
  Layout layout;
  PathWithReasons path;
};

namespace {

const Replay& replayOf(PlainSearch& search) {
  const Statement& statement = *search.statement;
  std::shared_ptr<Replay>& replay = search.lazy.replay;
  if (!replay) {
    Translator translator(statement, {search.strategy->strength});
    replay =
        std::make_shared<Replay>(Replay{Layout(statement), PathWithReasons(translator.builder())});
  }
  replay->path.follow(search.path.from(0));
  return *replay;
}

}  // namespace
}  // namespace detail

Remark Problem::describe(const Choice& choice) const {
  const detail::Replay& replay = detail::replayOf(*search_);
  const core::Atom fact = detail::plainest(*search_->statement, search_->statement->atomOf(choice));
  const auto isMeant = [&](detail::Value value) {
    if (fact.relation == Relation::notEqual) return value == fact.value;
    return replay.path.store().has(fact.var, value) && holdsThroughout(fact, value, value);
  };
  return replay.layout.remarkOn(fact.var, detail::factText(*search_->statement, fact), isMeant);
}

Consequences Problem::consequences() const {
  const detail::Statement& statement = *search_->statement;
  const detail::Replay& replay = detail::replayOf(*search_);
  const detail::Narrator narrator(statement, replay.layout, replay.path);
  Consequences all{.forced = narrator.forced(), .drawBefore = narrator.opening()};
  if (!replay.path.isAlive()) all.failure = narrator.failure();

  // This comes last, where the page looks for the grounds of the next choice.
  if (const core::VarId x = search_->path.back().next.var; x != core::zero) {
    const detail::ValueSet values = replay.path.store().valuesOf(x);
    const auto isLeft = [&](detail::Value value) { return values.contains(value); };
    all.forced.push_back(
        replay.layout.remarkOn(x, detail::optionsText(statement, x, values), isLeft));
  }
  return all;
}

Picture Problem::draw() const {
  const detail::Replay& replay = detail::replayOf(*search_);
  return replay.layout.draw([&](core::VarId x) { return replay.path.store().valuesOf(x); });
}

}  // namespace backtrack::csp
