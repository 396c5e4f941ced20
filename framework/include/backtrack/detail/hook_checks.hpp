#pragma once

// A hook is optional, so one with a mistake in its name or its form would be ignored in silence.

#include <backtrack/hooks.hpp>
#include <backtrack/model_error.hpp>
#include <backtrack/printing.hpp>
#include <type_traits>

namespace backtrack::detail {

// C++20 cannot pass a member's name to a template, so the names are listed for a macro.
// clang-format off
#define BACKTRACK_MISSPELT_HOOKS(SLIP)                                                             \
  SLIP(solutionExtends, solutionsExtend) SLIP(solutionsExtends, solutionsExtend)                   \
  SLIP(solutionExtend, solutionsExtend) SLIP(solutionsExtended, solutionsExtend)                   \
  SLIP(SolutionsExtend, solutionsExtend) SLIP(solutionsextend, solutionsExtend)                    \
  SLIP(solutions_extend, solutionsExtend) SLIP(solution_extends, solutionsExtend)                  \
  SLIP(extendSolutions, solutionsExtend) SLIP(extendsSolutions, solutionsExtend)                   \
  SLIP(solutionsExtent, solutionsExtend) SLIP(solutionsExpand, solutionsExtend)                    \
  SLIP(dependOnHistory, dependsOnHistory) SLIP(dependsonHistory, dependsOnHistory)                 \
  SLIP(dependsOnhistory, dependsOnHistory) SLIP(DependsOnHistory, dependsOnHistory)                \
  SLIP(depends_on_history, dependsOnHistory) SLIP(dependentOnHistory, dependsOnHistory)            \
  SLIP(countsBelow, countBelow) SLIP(countbelow, countBelow) SLIP(countBellow, countBelow)         \
  SLIP(CountBelow, countBelow) SLIP(count_below, countBelow)                                       \
  SLIP(stepIn, stepsIn) SLIP(stepsin, stepsIn) SLIP(StepsIn, stepsIn) SLIP(steps_in, stepsIn)      \
  SLIP(hidSolution, hidSolutions) SLIP(hideSolutions, hidSolutions)                                \
  SLIP(hidesSolutions, hidSolutions) SLIP(hiddenSolutions, hidSolutions)                           \
  SLIP(HidSolutions, hidSolutions) SLIP(hid_solutions, hidSolutions)                               \
  SLIP(treedigest, treeDigest) SLIP(TreeDigest, treeDigest) SLIP(tree_digest, treeDigest)          \
  SLIP(digestTree, treeDigest)                                                                     \
  SLIP(selfcheck, selfCheck) SLIP(SelfCheck, selfCheck) SLIP(self_check, selfCheck)                \
  SLIP(selfChecks, selfCheck)                                                                      \
  SLIP(whyUnSafe, whyUnsafe) SLIP(whyunsafe, whyUnsafe) SLIP(WhyUnsafe, whyUnsafe)                 \
  SLIP(why_unsafe, whyUnsafe) SLIP(whyNotSafe, whyUnsafe) SLIP(whyIsUnsafe, whyUnsafe)
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses,readability-identifier-naming): these are members' names
struct HookNames {
#define BACKTRACK_DECLARE(slip, hook) int slip;
  BACKTRACK_MISSPELT_HOOKS(BACKTRACK_DECLARE)
#undef BACKTRACK_DECLARE
  int solutionsExtend, dependsOnHistory, countBelow, stepsIn, hidSolutions, treeDigest, selfCheck,
      whyUnsafe;
};

/// A name is ambiguous here if the model has it too, even as a private or an overloaded member.
template <class P>
struct BesideHookNames : P, HookNames {};

template <class P>
using NameProbe = std::conditional_t<std::is_final_v<P>, P, BesideHookNames<P>>;

#define BACKTRACK_HAS(name) (std::is_final_v<P> == requires { &NameProbe<P>::name; })

/// For each hook, whether the engine can use it.
template <class P>
struct UsableHooks {
  static constexpr bool solutionsExtend = SolutionsExtend<P>;
  static constexpr bool dependsOnHistory = DependsOnHistory<P>;
  static constexpr bool countBelow = CountsBelow<P>;
  static constexpr bool stepsIn = CountsSteps<P>;
  static constexpr bool hidSolutions = MayHideSolutions<P>;
  static constexpr bool treeDigest = DigestsTree<P>;
  static constexpr bool selfCheck = requires(const P& model) { model.selfCheck(); };
  static constexpr bool whyUnsafe = ExplainsRejections<P>;
  static constexpr bool describe = DescribesChoices<P>;
  static constexpr bool consequences = ExplainsConsequences<P>;
  static constexpr bool draw = DrawsState<P>;
};

inline void refuseMisspelling(bool found, bool hasHookToo, const char* slip, const char* hook) {
  if (!found || hasHookToo) return;
  throw ModelError(printing::concat("the model's ", slip, " is ignored: the hook is spelt ", hook),
                   {});
}

inline void refuseForm(bool found, const char* hook, const char* form) {
  if (!found) return;
  throw ModelError(
      printing::concat("the model's ", hook, " is ignored: it must be a public `", form, "`"), {});
}

template <class P>
void refuseMisspeltHooks() {
#define BACKTRACK_REFUSE(slip, hook) \
  refuseMisspelling(BACKTRACK_HAS(slip), UsableHooks<P>::hook, #slip, #hook);
  BACKTRACK_MISSPELT_HOOKS(BACKTRACK_REFUSE)
#undef BACKTRACK_REFUSE

  // These are everyday words, as in a model that draws a card, so the call must fit the hook too.
#define BACKTRACK_REFUSE(slip, hook, arguments, Result) \
  refuseMisspelling(                                    \
      requires(P& model, ChoiceOf<P>& choice) {         \
        { model.slip arguments } -> Result;             \
      }, UsableHooks<P>::hook, #slip, #hook)
  BACKTRACK_REFUSE(Describe, describe, (choice), TextOr<Remark>);
  BACKTRACK_REFUSE(describes, describe, (choice), TextOr<Remark>);
  BACKTRACK_REFUSE(discribe, describe, (choice), TextOr<Remark>);
  BACKTRACK_REFUSE(describeChoice, describe, (choice), TextOr<Remark>);
  BACKTRACK_REFUSE(consequence, consequences, (), std::same_as<Consequences>);
  BACKTRACK_REFUSE(consequenses, consequences, (), std::same_as<Consequences>);
  BACKTRACK_REFUSE(Consequences, consequences, (), std::same_as<Consequences>);
  BACKTRACK_REFUSE(Draw, draw, (), TextOr<Picture>);
  BACKTRACK_REFUSE(draws, draw, (), TextOr<Picture>);
  BACKTRACK_REFUSE(drawState, draw, (), TextOr<Picture>);
#undef BACKTRACK_REFUSE
}

template <class P>
void refuseMalformedHooks() {
  using Usable = UsableHooks<P>;
#define BACKTRACK_REFUSE(hook, usable, form) \
  refuseForm(BACKTRACK_HAS(hook) && !(usable), #hook, form)
  BACKTRACK_REFUSE(
      solutionsExtend, requires { typename std::bool_constant<P::solutionsExtend>; },
      "static constexpr bool solutionsExtend");
  BACKTRACK_REFUSE(
      dependsOnHistory, requires { typename std::bool_constant<P::dependsOnHistory>; },
      "static constexpr bool dependsOnHistory");
  BACKTRACK_REFUSE(countBelow, Usable::countBelow, "std::optional<std::uint64_t> countBelow()");
  BACKTRACK_REFUSE(stepsIn, Usable::stepsIn, "std::size_t stepsIn(choice) const");
  BACKTRACK_REFUSE(hidSolutions, Usable::hidSolutions, "bool hidSolutions() const");
  BACKTRACK_REFUSE(treeDigest, Usable::treeDigest, "std::uint64_t treeDigest() const");
  BACKTRACK_REFUSE(selfCheck, Usable::selfCheck, "void selfCheck() const");
  BACKTRACK_REFUSE(whyUnsafe, Usable::whyUnsafe, "std::string whyUnsafe(choice) const");
#undef BACKTRACK_REFUSE

  constexpr bool describes = requires(P& model, ChoiceOf<P>& choice) { model.describe(choice); };
  constexpr bool explains = requires(P& model) { model.consequences(); };
  constexpr bool draws = requires(P& model) {
    { model.draw() } -> TextOr<Picture>;
  } || requires(const P& model) {
    { model.draw() } -> std::ranges::range;
  };
  refuseForm(describes && !Usable::describe, "describe", "std::string describe(choice) const");
  refuseForm(explains && !Usable::consequences, "consequences",
             "Consequences consequences() const");
  refuseForm(draws && !Usable::draw, "draw", "std::string draw() const");
}
// NOLINTEND(bugprone-macro-parentheses,readability-identifier-naming)

#undef BACKTRACK_HAS
#undef BACKTRACK_MISSPELT_HOOKS

/// Throws ModelError for a misspelt or malformed hook, in the model or in any adaptor around it.
template <class P>
void refuseIgnoredHooks() {
  refuseMisspeltHooks<P>();
  if constexpr (requires(const P& model) { model.adapted(); }) {
    // An adaptor has the name of every hook, also of one that the model within lacks.
    refuseIgnoredHooks<std::remove_cvref_t<decltype(std::declval<const P&>().adapted())>>();
  } else {
    refuseMalformedHooks<P>();
  }
}

}  // namespace backtrack::detail
