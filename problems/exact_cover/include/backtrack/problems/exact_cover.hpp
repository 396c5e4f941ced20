#pragma once

#include <backtrack/backtrack.hpp>
#include <backtrack/problems/exact_cover/instance.hpp>
#include <backtrack/problems/exact_cover/live_options.hpp>
#include <concepts>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace backtrack {

/// Exact cover with colours, by Knuth's Algorithm X: branch on the item with the fewest options.
/// A step also takes the options that it forces, so every node below the root is a real choice.
/// The state is the indices of the chosen options, in the order of choosing.
class ExactCover {
 public:
  explicit ExactCover(cover::Instance instance,
                      cover::Representation representation = cover::Representation::automatic);

  const std::vector<std::size_t>& state() const { return chosen_; }
  bool isSafe(std::uint32_t /*option*/) const { return true; }
  bool isSolution() const { return levels_[depth_].uncovered == 0; }

  std::span<const std::uint32_t> choices() const {
    return {offers_.data() + levels_[depth_].begin, offers_.data() + levels_[depth_].end};
  }

  // In a large source file, g++ would otherwise stop inlining before it reached `push_back`.
  [[gnu::flatten]] bool apply(std::uint32_t option) {
    return std::visit([&](auto& live) { return takeWithAllItForces(live, option); }, live_);
  }

  void undo(std::uint32_t /*option*/) {
    const std::size_t kept = levels_[--depth_].chosen;
    std::visit([&](auto& live) { live.putBack(std::span(chosen_).subspan(kept)); }, live_);
    chosen_.erase(chosen_.begin() + static_cast<std::ptrdiff_t>(kept), chosen_.end());
  }

  std::string describe(std::uint32_t option) const { return instance_->optionText(option); }

  /// It numbers the options from 1, and takes time in proportion to the instance.
  Consequences consequences() const;

  /// The chosen options in input order, one a line.
  std::string draw() const;

  const cover::Instance& instance() const { return *instance_; }

 private:
  struct Level {
    std::uint32_t begin = 0;  // of the node's choices in `offers_`
    std::uint32_t end = 0;
    std::uint32_t uncovered = 0;
    std::uint32_t chosen = 0;
  };

  template <std::convertible_to<cover::detail::LiveOptions> Live>
  bool takeWithAllItForces(Live& live, std::size_t option) {
    Level level = levels_[depth_];
    std::uint32_t* const offers = offers_.data() + level.end;
    std::uint32_t offered = 0;
    do {
      chosen_.push_back(option);
      ++level.chosen;
      level.uncovered -= matrix_->primariesIn[option];
      offered = live.take(static_cast<std::uint32_t>(option), offers);
      if (offered == 1) option = *offers;
    } while (offered == 1);
    levels_[++depth_] = {level.end, level.end + offered, level.uncovered, level.chosen};
    return offered > 0 || level.uncovered == 0;
  }

  std::shared_ptr<const cover::Instance> instance_;
  std::shared_ptr<const cover::detail::Matrix> matrix_;
  cover::detail::LiveOptions live_;
  std::vector<std::size_t> chosen_;
  std::vector<Level> levels_;
  std::size_t depth_ = 0;
  // An option offered at one level is gone at the next, so a place for each is enough.
  std::vector<std::uint32_t> offers_;
};

}  // namespace backtrack
