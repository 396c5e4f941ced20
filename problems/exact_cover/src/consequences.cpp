// Says which options a choice forced, and which item it left without any. The search keeps no
// record of that, so the chosen options are taken again here, on plain lists.

#include <algorithm>
#include <backtrack/problems/exact_cover.hpp>
#include <optional>

namespace backtrack {
namespace cover {
namespace {

class Replay {
 public:
  explicit Replay(const Instance& instance)
      : instance_(instance), items_(instance.itemCount()), clashes_(instance.optionCount()) {
    for (std::size_t option = 0; option < instance.optionCount(); ++option) {
      if (!instance.hasPrimaryItem(option)) continue;
      for (const auto [item, color] : instance.option(option)) {
        items_[item].options.push_back({option, color});
        ++items_[item].live;
      }
    }
  }

  void take(std::size_t chosen) {
    for (const auto [item, color] : instance_.option(chosen)) {
      if (std::exchange(items_[item].covered, true)) continue;
      for (const auto [option, otherColor] : items_[item].options) {
        if (clashes_[option] || (color != 0 && color == otherColor)) continue;
        clashes_[option] = {chosen, item};
        for (const Entry entry : instance_.option(option)) --items_[entry.item].live;
      }
    }
  }

  /// The uncovered primary item with the fewest options, and the earliest of those.
  std::optional<std::size_t> nextItem() const {
    std::optional<std::size_t> best;
    for (std::size_t item = 0; item < items_.size(); ++item) {
      if (!instance_.isPrimary(item) || items_[item].covered) continue;
      if (!best || items_[item].live < items_[*best].live) best = item;
    }
    return best;
  }

  Remark whyForced(std::size_t option) const {
    std::size_t alone = items_.size();
    for (const auto [item, color] : instance_.option(option)) {
      if (instance_.isPrimary(item) && items_[item].live == 1)
        alone = std::min<std::size_t>(alone, item);
    }
    return {printing::concat(nameOf(option), " is forced, as the only one left for item ",
                             instance_.name(alone))};
  }

  void explainItem(std::size_t item, Consequences& all) const {
    const std::string& name = instance_.name(item);
    const std::size_t live = items_[item].live;
    if (live > 0) {
      all.forced.push_back(
          {printing::concat("item ", name, " is next, with the fewest options (", live, ")")});
      return;
    }
    constexpr std::size_t mostListed = 8;
    const auto& options = items_[item].options;
    for (const auto [option, color] : options | std::views::take(mostListed)) {
      all.failure.push_back(
          {printing::concat(nameOf(option), " clashes with ", nameOf(clashes_[option]->chosen),
                            " over item ", instance_.name(clashes_[option]->item))});
    }
    if (options.size() > mostListed) {
      all.failure.push_back(
          {printing::concat("the rest of its ", options.size(), " options clash too")});
    }
    all.failure.push_back(
        {printing::concat("item ", name, " cannot be covered, as no option is left")});
  }

 private:
  struct Use {
    std::size_t option;
    std::uint32_t color;
  };
  struct Item {
    std::vector<Use> options;
    std::size_t live = 0;
    bool covered = false;
  };
  struct Clash {
    std::size_t chosen;
    std::size_t item;
  };

  std::string nameOf(std::size_t option) const {
    return printing::concat("option ", option + 1, " (", instance_.optionText(option), ")");
  }

  const Instance& instance_;
  std::vector<Item> items_;
  std::vector<std::optional<Clash>> clashes_;  // what ruled each option out
};

}  // namespace
}  // namespace cover

Consequences ExactCover::consequences() const {
  const std::size_t firstForced = depth_ == 0 ? chosen_.size() : levels_[depth_ - 1].chosen + 1;
  cover::Replay replay(*instance_);
  Consequences all;
  for (std::size_t at = 0; at < chosen_.size(); ++at) {
    if (at >= firstForced) all.forced.push_back(replay.whyForced(chosen_[at]));
    replay.take(chosen_[at]);
  }
  if (const auto item = replay.nextItem()) replay.explainItem(*item, all);
  return all;
}

}  // namespace backtrack
