#include "frontier.hpp"

#include <cmath>
#include <utility>

namespace backtrack::cover::merging {

Frontier::Frontier(const Reduced& matrix, const Items& order) : lifetimes(matrix.items()) {
  std::vector<std::uint32_t> stepOfItem(matrix.items(), UINT32_MAX);
  for (std::uint32_t step = 0; step < order.size(); ++step) {
    stepOfItem[order[step]] = step;
    lifetimes[order[step]] = {step, step};
  }
  std::vector<std::uint32_t> offers(order.size());
  for (std::size_t option = 0; option < matrix.options(); ++option) {
    std::uint32_t step = UINT32_MAX;
    for (const Entry entry : matrix.option(option)) step = std::min(step, stepOfItem[entry.item]);
    for (const Entry entry : matrix.option(option)) {
      auto& [first, last] = lifetimes[entry.item];
      first = std::min(first, step);
      last = std::max(last, step);
    }
    stepOf.push_back(step);
    ++offers[step];
  }

  std::vector<int> growth(order.size());
  for (std::uint32_t item = 0; item < matrix.items(); ++item) {
    if (const auto [first, last] = lifetimes[item]; first < last) {
      growth[first] += matrix.weight(item);
      growth[last] -= matrix.weight(item);
    }
  }
  int width = 0;
  bool hasChoice = false;
  for (std::size_t step = 0; step < order.size(); ++step) {
    // Past this width, widths are still compared, but the sum stays finite.
    constexpr int widest = 900;
    subproblems += std::ldexp(std::max(width - widest, 1), std::min(width, widest));
    width += growth[step];
    hasChoice |= offers[step] > 1;
    if (width == 0 && std::exchange(hasChoice, false)) ++parts;
  }
}

}  // namespace backtrack::cover::merging
