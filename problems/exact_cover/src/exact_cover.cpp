#include <algorithm>
#include <backtrack/problems/exact_cover.hpp>

#include "item_key.hpp"

namespace backtrack {

cover::detail::Matrix::Matrix(const Instance& instance) : optionsWith(instance.itemCount()) {
  std::vector<std::uint32_t> numberOf(instance.itemCount());
  for (std::size_t item = 0; item < numberOf.size(); ++item) {
    if (instance.isPrimary(item)) numberOf[item] = primaries++;
  }
  std::uint32_t next = primaries;
  for (std::size_t item = 0; item < numberOf.size(); ++item) {
    if (!instance.isPrimary(item)) numberOf[item] = next++;
  }

  for (std::size_t index = 0; index < instance.optionCount(); ++index) {
    primariesIn.push_back(0);
    if (instance.hasPrimaryItem(index)) {
      for (const auto [item, color] : instance.option(index)) {
        entries.push_back({numberOf[item], color});
        ++optionsWith[numberOf[item]];
        primariesIn.back() += instance.isPrimary(item) ? 1 : 0;
      }
    }
    starts.push_back(static_cast<std::uint32_t>(entries.size()));
  }

  const auto mostOptionsFirst = [&](Entry entry) {
    return keyOf(~optionsWith[entry.item], entry.item);
  };
  for (std::uint32_t index = 0; index < options(); ++index) {
    std::ranges::sort(entries.begin() + starts[index], entries.begin() + starts[index + 1], {},
                      mostOptionsFirst);
  }
}

ExactCover::ExactCover(cover::Instance instance, cover::Representation representation)
    : instance_(std::make_shared<const cover::Instance>(std::move(instance))),
      matrix_(std::make_shared<const cover::detail::Matrix>(*instance_)),
      live_(cover::detail::makeLiveOptions(matrix_, representation)),
      levels_(matrix_->primaries + 1),
      offers_(matrix_->options() + cover::detail::Lanes::spareOffers) {
  const auto offered = std::visit([&](auto& live) { return live.start(offers_.data()); }, live_);
  levels_[0] = {0, offered, matrix_->primaries, 0};
}

std::string ExactCover::draw() const {
  auto options = chosen_;
  std::ranges::sort(options);
  std::string text;
  for (const auto option : options) {
    text.append(text.empty() ? "" : "\n").append(instance_->optionText(option));
  }
  return text;
}

}  // namespace backtrack
