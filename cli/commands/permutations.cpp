#include <backtrack/problems/permutations.hpp>
#include <backtrack/problems/permutations/sampler.hpp>

#include "commands.hpp"

namespace backtrack::commands {

int permutationsCommand(int argc, const char* const* argv) {
  static constexpr std::size_t mostItems = 20'000;
  std::vector<std::string> items;
  std::optional<std::size_t> range;
  permutations::Options options;
  Command command(
      "backtrack permutations",
      "Lists the distinct arrangements of some items, in the order of their first positions.");
  command.allCores()
      .uses(Uses::tabulate)
      .argument("ITEM", items, "up to 20000; put -- before any that look like options")
      .option("range", "N", range, "the items 1 to N", {0, mostItems})
      .option("length", "K", options.length, "arrange only K of the items")
      .flag("derangements", options.derangements,
            "leave no position with the item that it started with")
      .example("a b c", "all six")
      .example("--range 25 --count", "25!, exactly")
      .example("m i s s --length 2 --format json", "the distinct pairs");
  return command.run(argc, argv, [&](Run& run) {
    if (range.has_value() == !items.empty())
      refuse("give either some items or --range N; see --help");
    if (items.size() > mostItems)
      refuse("there may be at most ", mostItems, " items, not ", items.size());
    for (std::size_t item = 1; item <= range; ++item) items.push_back(std::to_string(item));
    if (run.given("sample")) {
      return run.sample([&, cap = run.memoryCap()] {
        return permutations::Sampler(items, options, run.limits(), cap);
      });
    }
    const auto byFormula = [&] { return permutations::exactCount(items, options, run.limits()); };
    if (run.counting() && !run.options().aboutTheSearch()) return run.showCount(byFormula);
    run.shortcut("a formula", byFormula);

    std::string identity;
    for (const auto& item : items) identity += concat(item.size(), ":", item, " ");
    run.identify("permutations 1", {{"items", identity},
                                    {"length", concat(options.length.value_or(items.size()))},
                                    {"derangements", options.derangements ? "yes" : "no"}});
    if (run.options().stepwise()) {
      // A predicate must see every prefix, so each step is then one item.
      const auto keepAll = [](std::span<const std::string> /*prefix*/) { return true; };
      return run.search(Permutations(items, options, keepAll));
    }
    return run.search(Permutations(items, options));
  });
}

}  // namespace backtrack::commands
