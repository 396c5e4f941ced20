#include <algorithm>
#include <backtrack/problems/permutations.hpp>
#include <backtrack/problems/permutations/sampler.hpp>

namespace backtrack::permutations::detail {

KindSampler::KindSampler(std::vector<std::size_t> kinds, const Options& options,
                         const Limits& limits, MemoryCap cap)
    : kinds_(std::move(kinds)), options_(options) {
  const std::size_t size = kinds_.size();
  const bool repeats = !std::ranges::equal(kinds_, std::views::iota(std::size_t{0}, size));
  // With repeats, a shuffle's prefix favours the common items, and a derangement may be very rare.
  if (repeats && (options.length.value_or(size) < size || options.derangements)) {
    using Model = Permutations<std::size_t>;
    const Limits all{unlimited, limits.nodes, limits.time, limits.stop};
    table_ = tabulate<BigCount>(Model(kinds_, options), &Model::unused, all, cap);
    const bool known = table_->status() == Status::exhausted;
    count_ = {known ? table_->count() : 0, table_->status(), table_->stats()};
  } else {
    count_ = countByFormula(kinds_, options, limits);
  }
}

std::vector<std::size_t> KindSampler::sampleKinds(Random& random) const {
  if (count() == 0) throw std::out_of_range("there is no solution to sample");
  if (table_) return table_->sample(random);
  // A third of all shuffles, at the least, are derangements.
  while (true) {
    auto drawn = kinds_;
    random.shuffle(drawn);
    drawn.resize(options_.length.value_or(drawn.size()));
    if (!options_.derangements ||
        std::equal(drawn.begin(), drawn.end(), kinds_.begin(), std::not_equal_to()))
      return drawn;
  }
}

}  // namespace backtrack::permutations::detail
