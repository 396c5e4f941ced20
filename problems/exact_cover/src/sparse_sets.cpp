// The children of a node all hide the options of the item branched on, and often share other items
// too. So what a child hid stays hidden when it is put back, and its sibling restores only the part
// that it does not share. An item with n options then costs n steps, not n * n.

#include <algorithm>
#include <backtrack/problems/exact_cover/live_options.hpp>
#include <ranges>

#include "item_key.hpp"

namespace backtrack::cover::detail {
namespace {

std::uint32_t lengthOf(const std::ranges::sized_range auto& list) {
  return static_cast<std::uint32_t>(list.size());
}

}  // namespace

SparseSets::SparseSets(std::shared_ptr<const Matrix> matrix)
    : matrix_(std::move(matrix)),
      members_(matrix_->entries.size()),
      placeOf_(matrix_->entries.size()) {
  std::uint32_t start = 0;
  for (const auto size : matrix_->optionsWith) {
    items_.push_back({.start = start});
    start += size;
  }
  for (std::uint32_t option = 0; option < matrix_->options(); ++option) {
    for (auto entry = matrix_->starts[option]; entry < matrix_->starts[option + 1]; ++entry) {
      Item& item = items_[matrix_->entries[entry].item];
      placeOf_[entry] = item.start + item.size++;
      members_[placeOf_[entry]] = {option, entry};
    }
  }
  const std::uint32_t ring = matrix_->primaries + 1;
  for (std::uint32_t at = 0; at < ring; ++at) {
    uncovered_.push_back({(at + ring - 1) % ring, (at + 1) % ring});
  }
}

void SparseSets::cover(std::uint32_t option) {
  for (const auto [item, color] : matrix_->option(option)) {
    ++items_[item].uses;
    items_[item].color = color;
    if (item >= matrix_->primaries) continue;
    const Link link = uncovered_[item];
    uncovered_[link.previous].next = link.next;
    uncovered_[link.next].previous = link.previous;
  }
}

void SparseSets::uncover(std::uint32_t option) {
  for (const auto [item, color] : matrix_->option(option) | std::views::reverse) {
    --items_[item].uses;
    if (item >= matrix_->primaries) continue;
    uncovered_[uncovered_[item].previous].next = item;
    uncovered_[uncovered_[item].next].previous = item;
  }
}

/// Takes an option out of its items' sets. False if that leaves an uncovered item without options.
inline bool SparseSets::hide(std::uint32_t option, std::uint64_t branch) {
  bool alive = true;
  const Entry* entries = matrix_->entries.data();
  const std::uint32_t primaries = matrix_->primaries;
  const std::uint32_t end = matrix_->starts[option + 1];
  for (std::uint32_t entry = matrix_->starts[option]; entry < end; ++entry) {
    const std::uint32_t number = entries[entry].item;
    Item& item = items_[number];
    const std::uint32_t size = --item.size;
    const std::uint32_t last = item.start + size;
    const std::uint32_t place = placeOf_[entry];
    const Member moved = members_[last];
    members_[place] = moved;
    members_[last] = {option, entry};
    placeOf_[moved.entry] = place;
    placeOf_[entry] = last;

    if (number >= primaries) continue;
    alive &= (size | item.uses) != 0;
    const bool fellBelow = branch - keyOf(size, number) < keyOf(1, 0);
    if (fellBelow) candidates_.push_back(number);
  }
  hidden_.push_back(option);
  return alive;
}

/// Gives up, and says false, once an uncovered item is left without options.
inline bool SparseSets::hideClashes(Entry entry) {
  const Item& item = items_[entry.item];
  if (item.size == 0 || item.uses > 1) return true;  // or an earlier option gave it this colour
  const Hiding hiding{entry, lengthOf(hidden_), lengthOf(candidates_)};
  const std::uint64_t branch = levels_.back().branch;
  bool alive = true;
  std::uint32_t place = item.start + item.size;
  for (reads_ += item.size; alive && place > item.start;) {
    const Member member = members_[--place];
    if (entry.color != 0 && matrix_->entries[member.entry].color == entry.color) continue;
    alive = hide(member.option, branch);
  }
  reads_ -= place - item.start;
  if (hidden_.size() > hiding.hidden) hidings_.push_back(hiding);
  return alive;
}

void SparseSets::unhideFrom(std::size_t hiding) {
  if (hiding == hidings_.size()) return;
  for (const auto option : hidden_ | std::views::drop(hidings_[hiding].hidden)) {
    for (const Entry entry : matrix_->option(option)) ++items_[entry.item].size;
  }
  hidden_.resize(hidings_[hiding].hidden);
  candidates_.resize(hidings_[hiding].candidates);
  hidings_.resize(hiding);
}

/// The least key of an uncovered item, if it is below the key of the item branched on.
std::uint64_t SparseSets::leastCandidate() {
  std::uint64_t least = noKey;
  for (const auto item : candidates_ | std::views::drop(levels_.back().candidates)) {
    least = std::min(least, items_[item].uses == 0 ? keyOf(items_[item].size, item) : noKey);
  }
  reads_ += candidates_.size() - levels_.back().candidates;
  return least;
}

/// The least key of an uncovered item, given that none has fewer options than `sizeFloor`.
std::uint64_t SparseSets::leastKey(std::uint32_t sizeFloor) {
  std::uint64_t least = noKey;
  const std::uint32_t head = matrix_->primaries;
  std::size_t reads = 0;
  for (auto item = uncovered_[head].next; item != head && optionsIn(least) > sizeFloor;
       item = uncovered_[item].next, ++reads) {
    least = std::min(least, keyOf(items_[item].size, item));
  }
  reads_ += reads;
  return least;
}

std::uint32_t SparseSets::offer(std::uint64_t key, std::uint32_t* offers) {
  levels_.push_back({key, lengthOf(hidings_), lengthOf(candidates_)});
  if (key == noKey) return 0;
  const Item& item = items_[itemIn(key)];
  for (std::uint32_t at = 0; at < item.size; ++at) offers[at] = members_[item.start + at].option;
  if (item.size > 1) std::sort(offers, offers + item.size);
  return item.size;
}

std::uint32_t SparseSets::start(std::uint32_t* offers) {
  unhideFrom(0);
  levels_.clear();
  return offer(leastKey(0), offers);
}

std::uint32_t SparseSets::take(std::uint32_t option, std::uint32_t* offers) {
  cover(option);
  const Level level = levels_.back();
  const auto shared = [&](const Hiding& hiding) {
    const Item& item = items_[hiding.entry.item];
    return item.uses > 0 && item.color == hiding.entry.color;
  };
  unhideFrom(std::find_if_not(hidings_.begin() + level.hidings, hidings_.end(), shared) -
             hidings_.begin());
  alreadyHidden_ = hidden_.size();

  // The item branched on goes first, because every sibling shares it.
  const Entry branched{itemIn(level.branch)};
  bool alive = items_[branched.item].uses == 0 || hideClashes(branched);
  for (const Entry entry : matrix_->option(option)) alive = alive && hideClashes(entry);
  if (!alive) return offer(noKey, offers);

  const std::uint64_t candidate = leastCandidate();
  return offer(candidate != noKey ? candidate : leastKey(optionsIn(level.branch)), offers);
}

void SparseSets::putBack(std::span<const std::size_t> options) {
  unhideFrom(levels_[levels_.size() - options.size()].hidings);
  levels_.resize(levels_.size() - options.size());
  for (const auto option : options | std::views::reverse)
    uncover(static_cast<std::uint32_t>(option));
}

}  // namespace backtrack::cover::detail
