#include "sweep.hpp"

namespace backtrack::cover::merging {

Sweep::Sweep(const Reduced& matrix, const Items& order)
    : steps_(order.size()), original_(matrix.original), chosen_(matrix.chosen) {
  const Frontier frontier(matrix, order);
  const auto bitsOf = allocateBits(matrix, frontier);
  for (std::size_t step = 0; step < order.size(); ++step)
    steps_[step].item = bitsOf[order[step]][0];
  for (std::uint32_t option = 0; option < matrix.options(); ++option) {
    steps_[frontier.stepOf[option]].options.push_back(option);
    for (const auto [item, color] : matrix.option(option)) addMarks(bitsOf[item], color);
    starts_.push_back(marks_.size());
  }
}

/// As a compiler allocates registers: the bits of an item that has left serve the next to enter.
std::vector<std::vector<Sweep::Bit>> Sweep::allocateBits(const Reduced& matrix,
                                                         const Frontier& frontier) {
  std::vector<Items> entering(steps_.size());
  for (std::uint32_t item = 0; item < matrix.items(); ++item) {
    const auto [first, last] = frontier.lifetimes[item];
    if (first < last || matrix.primary[item]) entering[first].push_back(item);
  }
  std::vector<std::vector<Bit>> bitsOf(matrix.items());
  std::vector<Bit> spare;
  std::uint32_t bytes = sizeof(step());
  for (std::size_t step = 0; step < steps_.size(); ++step) {
    for (const auto item : entering[step]) {
      for (int wanted = matrix.colors[item] == 0 ? 1 : 2 * matrix.weight(item); wanted-- > 0;) {
        if (spare.empty()) {
          for (int bit = 0; bit < 8; ++bit)
            spare.push_back({bytes, static_cast<char8_t>(1 << bit)});
          ++bytes;
        }
        bitsOf[item].push_back(spare.back());
        steps_[frontier.lifetimes[item].last].leaving.push_back(spare.back());
        spare.pop_back();
      }
    }
    spare.insert(spare.end(), steps_[step].leaving.begin(), steps_[step].leaving.end());
  }
  keys_.emplace_back(bytes, char8_t{0});
  return bitsOf;
}

void Sweep::addMarks(std::span<const Bit> bits, std::uint32_t color) {
  for (std::size_t place = 0; place < bits.size(); ++place) {
    const auto [byte, mask] = bits[place];
    if (marks_.size() == starts_.back() || marks_.back().byte != byte)
      marks_.push_back({byte, 0, 0});
    const bool matchesDigit = (color >> place / 2) % 2 == place % 2;
    if (color == 0 || matchesDigit) marks_.back().sets |= mask;
    if (color == 0 || !matchesDigit) marks_.back().needsClear |= mask;
  }
}

}  // namespace backtrack::cover::merging
