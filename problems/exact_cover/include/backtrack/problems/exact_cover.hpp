#pragma once

#include <backtrack/backtrack.hpp>
#include <backtrack/problems/exact_cover/instance.hpp>
#include <backtrack/problems/exact_cover/live_options.hpp>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace backtrack {
namespace cover {
enum class Representation { automatic, bitsets, sparseSets };
}

/// Exact cover with colours, by Knuth's Algorithm X: branch on the item with the fewest options.
/// The state is the indices of the chosen options, in the order of choosing.
class ExactCover {
 public:
  explicit ExactCover(cover::Instance instance,
                      cover::Representation representation = cover::Representation::automatic);

  const std::vector<std::size_t>& state() const { return chosen_; }
  bool isSafe(std::uint32_t /*option*/) const { return true; }
  bool isSolution() const { return levels_[chosen_.size()].uncovered == 0; }

  std::span<const std::uint32_t> choices() const {
    const Level& level = levels_[chosen_.size()];
    return {offers_.data() + level.begin, offers_.data() + level.end};
  }

  bool apply(std::uint32_t option) {
    const Level parent = levels_[chosen_.size()];
    const std::uint32_t uncovered = parent.uncovered - matrix_->primariesIn[option];
    const std::uint32_t offered = std::visit(
        [&](auto& live) { return live.take(option, offers_.data() + parent.end); }, live_);
    chosen_.push_back(option);
    levels_[chosen_.size()] = {parent.end, parent.end + offered, uncovered};
    return offered > 0 || uncovered == 0;
  }

  void undo(std::uint32_t option) {
    chosen_.pop_back();
    std::visit([&](auto& live) { live.putBack(option); }, live_);
  }

  std::string describe(std::uint32_t option) const { return instance_->optionText(option); }

  /// The chosen options in input order, one a line.
  std::string draw() const;

  const cover::Instance& instance() const { return *instance_; }

 private:
  struct Level {
    std::uint32_t begin = 0;  // of the node's choices in `offers_`
    std::uint32_t end = 0;
    std::uint32_t uncovered = 0;
  };
  using Live = std::variant<cover::detail::Bitsets, cover::detail::SparseSets>;

  std::shared_ptr<const cover::Instance> instance_;
  std::shared_ptr<const cover::detail::Matrix> matrix_;
  Live live_;
  std::vector<std::size_t> chosen_;
  std::vector<Level> levels_;
  // An option offered at one level is gone at the next, so a place for each is enough.
  std::vector<std::uint32_t> offers_;
};

}  // namespace backtrack
