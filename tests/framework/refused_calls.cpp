// No call here may compile. refused_calls.sh looks for the pattern beside each in the errors.

#include "../support/trees.hpp"

using namespace backtrack;
using support::Words;

struct NotStatic : Words {
  bool solutionsExtend = true;
};

// The lists of options differ, since a compiler reports each only once.
void calls(const Words& model, const StopToken& stop) {
  const auto key = &Words::word;
  const auto cost = minimize(&Words::length);
  const auto visit = [](const Path& /*word*/) {};
  const Heuristic guess{&Words::length};
  const Limits any;

  count(model, any, any);                                      // error:.*given twice
  count(model, Threads{}, Threads{});                          // error:.*given twice
  count(model, Shard{}, Shard{});                              // error:.*given twice
  count(model, OnSave{}, OnSave{});                            // error:.*given twice
  first(model, Interval{}, Interval{});                        // error:.*given twice
  first(model, OnProgress{}, OnProgress{});                    // error:.*given twice
  solutions(model, Snapshot{}, Snapshot{});                    // error:.*given twice
  forEach(model, visit, stop, stop);                           // error:.*given twice
  best(model, cost, any, any, any);                            // error:.*given twice
  improving(model, cost, Threads{}, Threads{}, any);           // error:.*given twice
  deepening(model, stop, any, any);                            // error:.*given twice
  shallowest(model, guess, guess);                             // error:.*shallowest
  firstWithRestarts(model, {}, any, stop, any);                // error:.*given twice
  tabulate(model, key, MemoryCap{}, MemoryCap{});              // error:.*given twice
  tabulate(model, any, any, stop);                             // error:.*given twice
  shortest(model, key, guess, guess);                          // error:.*given twice
  count(skipSeen(model, key), MemoryCap{}, any, MemoryCap{});  // error:.*given twice

  count(skipSeen(model, key), Interval{});      // no Interval
  solutions(skipSeen(model, key)).remaining();  // cannot resume
  count(model, MemoryCap{});                    // a MemoryCap needs a table
  count(NotStatic{});                           // must be a static constexpr bool
}
