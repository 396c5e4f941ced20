#pragma once

#include <backtrack/portability.hpp>
#include <cstdint>
#include <ranges>

namespace backtrack {

/// Random numbers that a seed fixes on every compiler and standard library, which the standard
/// distributions and std::shuffle do not. The generator is SplitMix64 (Steele, Lea and Flood).
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t word = state_ += 0x9E3779B97F4A7C15;
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9;
    word = (word ^ (word >> 27)) * 0x94D049BB133111EB;
    return word ^ (word >> 31);
  }

  /// A number from 0 to `bound` - 1. The bias, at most bound / 2^64, is too small to matter.
  std::uint64_t below(std::uint64_t bound) { return next() % bound; }

  template <std::ranges::random_access_range Range>
  void shuffle(Range&& range) {
    const auto begin = std::ranges::begin(range);
    for (auto size = std::ranges::distance(range); size > 1; --size) {
      std::ranges::iter_swap(begin + (size - 1), begin + static_cast<decltype(size)>(below(size)));
    }
  }

  /// The seed of an independent stream, one for each `index`.
  static std::uint64_t derive(std::uint64_t seed, std::uint64_t index) {
    return Random(Random(seed).next() ^ index).next();
  }

 private:
  std::uint64_t state_;
};

}  // namespace backtrack
