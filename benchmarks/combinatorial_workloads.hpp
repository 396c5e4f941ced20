#pragma once

// Permutations, combinations and subsets by hand. Each side reads the two ends of every solution.

#include <algorithm>
#include <array>
#include <backtrack/for_each.hpp>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

namespace bench {

/// Depends on the order of the solutions as well as on their number.
inline std::uint64_t addToChecksum(std::uint64_t sum, int first, int last) {
  return 31 * sum + first + last;
}

inline std::vector<int> upTo(int n) {
  std::vector<int> items(n);
  std::iota(items.begin(), items.end(), 0);
  return items;
}

template <backtrack::Problem P>
std::uint64_t checksumOf(P model) {
  std::uint64_t sum = 0;
  backtrack::forEach(std::move(model), [&](const std::vector<int>& items) {
    if (!items.empty()) sum = addToChecksum(sum, items.front(), items.back());
  });
  return sum;
}

struct PermutationRecursion {
  int n;
  std::array<int, 32> chosen{};
  std::uint64_t checksum = 0;

  void extend(int depth, std::uint32_t unused) {
    if (depth == n) checksum = addToChecksum(checksum, chosen[0], chosen[n - 1]);
    for (std::uint32_t rest = unused; rest != 0; rest &= rest - 1) {
      chosen[depth] = std::countr_zero(rest);
      extend(depth + 1, unused ^ (rest & -rest));
    }
  }
};

inline std::uint64_t permutationsByRecursion(int n) {
  PermutationRecursion recursion{n};
  recursion.extend(0, (1U << n) - 1);
  return recursion.checksum;
}

inline std::uint64_t permutationsInPlace(int n) {
  std::uint64_t sum = 0;
  auto items = upTo(n);
  do {
    sum = addToChecksum(sum, items.front(), items.back());
  } while (std::next_permutation(items.begin(), items.end()));
  return sum;
}

/// The usual recursions, which keep what they have chosen in a vector, as `forEach` gives it.
struct SelectionRecursion {
  std::vector<int> items;
  std::vector<int> chosen{};
  std::uint64_t checksum = 0;

  void combine(std::size_t from, std::size_t missing) {
    if (missing == 0) {
      if (!chosen.empty()) checksum = addToChecksum(checksum, chosen.front(), chosen.back());
      return;
    }
    for (std::size_t at = from; at + missing <= items.size(); ++at) {
      chosen.push_back(items[at]);
      combine(at + 1, missing - 1);
      chosen.pop_back();
    }
  }

  void extend(std::size_t from) {
    if (!chosen.empty()) checksum = addToChecksum(checksum, chosen.front(), chosen.back());
    for (std::size_t at = from; at < items.size(); ++at) {
      chosen.push_back(items[at]);
      extend(at + 1);
      chosen.pop_back();
    }
  }
};

inline std::uint64_t combinationsByRecursion(int n) {
  SelectionRecursion recursion{upTo(n)};
  recursion.combine(0, n / 2);
  return recursion.checksum;
}

inline std::uint64_t subsetsByRecursion(int n) {
  SelectionRecursion recursion{upTo(n)};
  recursion.extend(0);
  return recursion.checksum;
}

}  // namespace bench
