#include <backtrack/problems/permutations.hpp>
#include <backtrack/problems/permutations/exact_count.hpp>

#include "commands.hpp"

namespace backtrack::cli::detail {
namespace {

constexpr std::size_t mostItems = 20'000;

/// These options are about the search itself, so with them --count searches.
bool formulaServes(const Session& session) {
  const CommonOptions& options = session.options;
  return options.count && !options.checkpoint && !session.given("shard") && !options.maxNodes &&
         !options.stepwise() && !options.estimate;
}

int printExactCount(Session& session, const std::vector<std::string>& items,
                    const permutations::Options& options) {
  session.refuse({"seed"}, "a count");
  auto result = permutations::exactCount(items, options, session.limits());
  Outcome outcome{result.status};
  if (result.status == Status::exhausted) {
    if (session.options.limit && result.value >= *session.options.limit) {
      result.value = *session.options.limit;
      outcome.status = Status::solutionLimit;
    }
    outcome.bigCount = result.value.str();
    session.print(outcome.bigCount + "\n");
  }
  return session.conclude(outcome, false);
}

}  // namespace

int permutationsCommand(int argc, const char* const* argv) {
  std::vector<std::string> items;
  std::optional<std::size_t> range;
  permutations::Options options;
  Command command = shippedCommand(
      "permutations",
      "Lists the distinct arrangements of some items, in the order of their first positions.");
  command.argument("ITEM", items, "up to 20000; put -- before any that look like options")
      .option("range", "N", range, "the items 1 to N", {0, mostItems})
      .option("length", "K", options.length, "arrange only K of the items")
      .flag("derangements", options.derangements,
            "leave no position with the item that it started with")
      .example("a b c", "all six")
      .example("--range 25 --count", "25!, exactly")
      .example("m i s s --length 2 --format json", "the distinct pairs");
  return command.run(argc, argv, [&](Run& run) {
    Session& session = sessionOf(run);
    if (range.has_value() == !items.empty())
      fail("give either some items or --range N; see --help");
    if (items.size() > mostItems)
      fail("there may be at most ", mostItems, " items, not ", items.size());
    for (std::size_t item = 1; item <= range; ++item) items.push_back(std::to_string(item));
    if (formulaServes(session)) return printExactCount(session, items, options);

    identify(session, "permutations 1",
             {{"items", showValue(items)},
              {"length", std::to_string(options.length.value_or(items.size()))},
              {"derangements", options.derangements ? "yes" : "no"}});
    return run.search(Permutations(items, options));
  });
}

}  // namespace backtrack::cli::detail
