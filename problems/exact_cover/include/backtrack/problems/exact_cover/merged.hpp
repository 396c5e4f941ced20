#pragma once

// Counting and sampling covers, with equal subproblems merged where that pays. The choice is made
// by counting work, never by the clock, so a seed gives the same samples on every run.

#include <backtrack/problems/exact_cover.hpp>
#include <backtrack/tabulate.hpp>
#include <boost/multiprecision/cpp_int.hpp>

namespace backtrack::cover {

using Count = boost::multiprecision::cpp_int;

/// A cover is the indices of its options. The covers' order may differ from the search's.
using Covers = Tabulation<std::vector<std::size_t>, Count>;

/// All covers, to count, index and sample. Where merging does not pay, this searches the whole tree
/// on one thread.
Covers tabulate(ExactCover model, const Limits& limits = {}, MemoryCap cap = {});
Covers tabulate(Instance instance, const Limits& limits = {}, MemoryCap cap = {});

/// The number of covers, if merging pays or the tree is tiny. Otherwise the status is `unfinished`,
/// after a small share of the work that `backtrack::count(model)` will take. The options that
/// every cover is forced to have stay applied to the model, so that count need not find them again.
Result<Count> tryCount(ExactCover& model, const Limits& limits = {}, MemoryCap cap = {});

}  // namespace backtrack::cover
