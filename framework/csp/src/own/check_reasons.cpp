#include <backtrack/csp/propagator.hpp>
#include <backtrack/random.hpp>
#include <numeric>
#include <set>

#include "core/reasons.hpp"
#include "search/search.hpp"
#include "show/words.hpp"
#include "translation/translator.hpp"

namespace backtrack::csp {
namespace detail {
namespace {

/// Makes random decisions, so that the propagators give reasons. For each reason, a search that
/// trusts none of them looks for a solution with its facts and without its conclusion.
class ReasonChecker {
 public:
  explicit ReasonChecker(const Statement& statement) : statement_(statement) {
    diver_.store().keepReasons();
    if (Translator(statement, {}).builder().moveInto(diver_) != Propagation::Result::fixpoint)
      return;
    judge_.grow([&](Propagation& propagation) {
      const auto result = Translator(statement, {}).builder().moveInto(propagation);
      for (Index index = 0; index < diver_.network().entries.size(); ++index) {
        if (!isOwn(static_cast<std::int32_t>(index))) continue;
        propagation.distrust(index);
        std::ranges::copy(diver_.network().scopes[index], std::back_inserter(variables_));
      }
      return result;
    });
    std::vector<VarId> all(statement.domains.size());
    std::iota(all.begin(), all.end(), 1);
    judge_.ordering().searchFreely(all, std::nullopt, 0);
  }

  void run() {
    constexpr int mostDives = 1000;
    constexpr std::size_t mostReasons = 5000;
    for (int dive = 0; dive < mostDives && checked_.size() < mostReasons && !variables_.empty() &&
                       budget_.status == Status::unfinished;
         ++dive) {
      while (decide() && checked_.size() < mostReasons) continue;
      if (diver_.store().level() > 0) diver_.popTo(0);
    }
  }

 private:
  bool isOwn(std::int32_t source) const {
    return source >= 0 &&
           dynamic_cast<const Enforced*>(diver_.network().entries[source].propagator) != nullptr;
  }

  /// It gives false at the end of a dive.
  bool decide() {
    const TrailedStore& store = diver_.store();
    std::vector<VarId> open = variables_;
    std::erase_if(open, [&](VarId x) { return store.isFixed({x}); });
    if (open.empty()) return false;
    const View x{open[random_.below(open.size())]};
    const Word step = random_.below(width(store.min(x), store.max(x)) + 1);
    const Value value = store.nextOf(x.var, static_cast<Value>(store.min(x) + step));
    const Atom decision = x.related(static_cast<Relation>(random_.below(4)), value);
    if (store.holds(decision)) return true;

    diver_.pushLevel();
    diver_.post(decision, {Reason::decision});
    const Propagation::Result result = diver_.propagate();
    constexpr Index mostEvents = 1000;  // bounds may creep
    const Index first = store.firstEventOf(store.level());
    for (Index time = first; time < std::min(store.events().size(), first + mostEvents); ++time)
      checkEvent(static_cast<Time>(time));
    if (result == Propagation::Result::conflict && isOwn(store.conflict().reason.source)) {
      Facts facts;
      explainConflict(diver_, facts);
      check(std::move(facts), never, store.conflict().reason);
    }
    return result == Propagation::Result::fixpoint;
  }

  void checkEvent(Time time) {
    const Event& event = diver_.store().events()[time];
    if (!isOwn(event.reason.source)) return;
    Facts facts;
    explainInference(diver_, event.reason, {event.fact, event.reason.tag, event.fact.value}, time,
                     facts);
    check(std::move(facts), event.fact, event.reason);
  }

  void check(Facts reasons, const Atom& conclusion, Reason reason) {
    constexpr std::uint64_t mostConflicts = 1000;
    Facts doubt = reasons;
    doubt.push_back(!conclusion);
    if (!checked_.insert(doubt).second ||
        judge_.solve(doubt, budget_, mostConflicts) != Search::Verdict::solution) {
      return;
    }
    std::erase_if(reasons, [&](const Atom& fact) { return !isUsers(fact.var); });
    std::vector<std::string> because;
    for (const Atom& fact : reasons) because.push_back(factText(statement_, fact));
    std::vector<std::string> values;
    for (VarId x = 1; isUsers(x); ++x)
      values.push_back(factText(statement_, View{x}.equals(judge_.store().minOf(x))));
    throw ModelError(
        printing::concat(
            rulesText(statement_, {diver_.network().entries[reason.source].origin}),
            conclusion == never ? " failed" : " posted " + factText(statement_, conclusion),
            because.empty() ? " with an empty reason" : " because " + joined(because, " and "),
            ", but that rules out the solution ", joined(values, ", ")),
        {});
  }

  bool isUsers(VarId x) const { return x != zero && x <= statement_.size(); }

  const Statement& statement_;
  Propagation diver_;
  Search judge_;
  Budget budget_{Limits{.nodes = 2'000'000}};
  std::vector<VarId> variables_;  // those of the user's propagators
  std::set<Facts> checked_;
  Random random_{0};
};

}  // namespace
}  // namespace detail

void checkReasons(const Model& model) { detail::ReasonChecker(statementOf(model)).run(); }

}  // namespace backtrack::csp
