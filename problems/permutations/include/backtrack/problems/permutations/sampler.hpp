#pragma once

#include <backtrack/problems/permutations/exact_count.hpp>
#include <backtrack/tabulate.hpp>
#include <optional>
#include <vector>

namespace backtrack::permutations {
namespace detail {

/// Draws arrangements of kinds, where a kind is the position of the first of some equal items.
class KindSampler {
 public:
  KindSampler(std::vector<std::size_t> kinds, const Options& options, const Limits& limits,
              MemoryCap cap);

  Status status() const { return count_.status; }
  Stats stats() const { return count_.stats; }
  /// It counts only if the status is `exhausted`.
  const BigCount& count() const { return count_.value; }

 protected:
  std::vector<std::size_t> sampleKinds(Random& random) const;

 private:
  std::vector<std::size_t> kinds_;
  Options options_;
  Result<BigCount> count_;
  std::optional<Tabulation<std::vector<std::size_t>, BigCount>>
      table_;  // where a shuffle will not do
};

}  // namespace detail

/// Draws solutions of `Permutations{items, options}`, each as likely as any other. A shuffle does
/// that at any size, except for repeated items with a length or as derangements. Those need a
/// table.
template <std::copyable T>
class Sampler : public detail::KindSampler {
 public:
  explicit Sampler(std::vector<T> items, const Options& options = {}, const Limits& limits = {},
                   MemoryCap cap = {})
      : KindSampler(detail::kindsOf(items), options, limits, cap), items_(std::move(items)) {}

  /// Throws std::out_of_range if there is no solution, or if a limit stopped the table.
  std::vector<T> sample(Random& random) const {
    std::vector<T> arrangement;
    for (const std::size_t kind : sampleKinds(random)) arrangement.push_back(items_[kind]);
    return arrangement;
  }

 private:
  std::vector<T> items_;
};

}  // namespace backtrack::permutations
