#pragma once

// The objects of a first course in backtracking. Permutations has a header of its own.
//
// Items are taken by position, so equal items give equal solutions. Each model's last argument may
// be a predicate: `keep(prefix)` sees each prefix as it grows, and prunes those that it refuses.
// Without one, every node has a solution at or below it.

#include <backtrack/backtrack.hpp>
#include <backtrack/problems/combinatorics/combinations.hpp>
#include <backtrack/problems/combinatorics/integer_partitions.hpp>
#include <backtrack/problems/combinatorics/product.hpp>
#include <backtrack/problems/combinatorics/set_partitions.hpp>
#include <backtrack/problems/combinatorics/subsets.hpp>
