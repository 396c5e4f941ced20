#include <algorithm>
#include <backtrack/problems/exact_cover/live_options.hpp>
#include <limits>
#include <ranges>

namespace backtrack::cover::detail {
namespace {

// An item's key is its size and then its number, so the least key is the item to branch on.
constexpr std::uint64_t noKey = std::numeric_limits<std::uint64_t>::max();
constexpr std::uint32_t notBranchedOn = 1U << 31;

std::uint32_t sizeIn(std::uint64_t key) { return static_cast<std::uint32_t>(key >> 32); }

}  // namespace

SparseSets::SparseSets(std::shared_ptr<const Matrix> matrix)
    : matrix_(std::move(matrix)),
      members_(matrix_->entries.size()),
      placeOf_(matrix_->entries.size()) {
  std::uint32_t start = 0;
  for (const auto size : matrix_->optionsWith) {
    items_.push_back({start, 0, items_.size() < matrix_->primaries ? 0 : notBranchedOn, 0});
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

std::uint64_t SparseSets::keyOf(std::uint32_t item) const {
  return std::uint64_t{items_[item].size + items_[item].penalty} << 32 | item;
}

/// Takes an option out of its items' sets, and gives the least of their new keys.
inline std::uint64_t SparseSets::remove(std::uint32_t option) {
  std::uint64_t least = noKey;
  const Entry* entries = matrix_->entries.data();
  const std::uint32_t end = matrix_->starts[option + 1];
  for (std::uint32_t entry = matrix_->starts[option]; entry < end; ++entry) {
    const std::uint32_t number = entries[entry].item;
    Item& item = items_[number];
    const std::uint32_t last = item.start + --item.size;
    least = std::min(least, keyOf(number));
    const std::uint32_t place = placeOf_[entry];
    const Member moved = members_[last];
    members_[place] = moved;
    members_[last] = {option, entry};
    placeOf_[moved.entry] = place;
    placeOf_[entry] = last;
  }
  removed_.push_back(option);
  return least;
}

/// Gives the least key that this lowered, and gives up once an item is left without options.
std::uint64_t SparseSets::removeConflicts(std::uint32_t option) {
  std::uint64_t least = noKey;
  for (const auto [number, color] : matrix_->option(option)) {
    const Item& item = items_[number];
    if (item.uses > 1) continue;  // an earlier option gave it this colour
    for (std::uint32_t place = item.start + item.size; place-- > item.start;) {
      const Member member = members_[place];
      if (color != 0 && matrix_->entries[member.entry].color == color) continue;
      least = std::min(least, remove(member.option));
      if (sizeIn(least) == 0) return least;
    }
  }
  return least;
}

/// The least key of an uncovered item, given that none has fewer options than `sizeFloor`.
std::uint64_t SparseSets::leastKey(std::uint64_t sizeFloor) const {
  std::uint64_t least = noKey;
  const std::uint32_t head = matrix_->primaries;
  for (auto item = uncovered_[head].next; item != head && sizeIn(least) > sizeFloor;
       item = uncovered_[item].next) {
    least = std::min(least, keyOf(item));
  }
  return least;
}

std::uint32_t SparseSets::offer(std::uint64_t key, std::uint32_t* offers) {
  levels_.push_back({key, removed_.size()});
  if (key == noKey) return 0;
  const Item& item = items_[static_cast<std::uint32_t>(key)];
  for (std::uint32_t at = 0; at < item.size; ++at) offers[at] = members_[item.start + at].option;
  if (item.size > 1) std::sort(offers, offers + item.size);
  return item.size;
}

std::uint32_t SparseSets::start(std::uint32_t* offers) { return offer(leastKey(0), offers); }

std::uint32_t SparseSets::take(std::uint32_t option, std::uint32_t* offers) {
  for (const auto [item, color] : matrix_->option(option)) {
    ++items_[item].uses;
    if (item >= matrix_->primaries) continue;
    items_[item].penalty = notBranchedOn;
    const Link link = uncovered_[item];
    uncovered_[link.previous].next = link.next;
    uncovered_[link.next].previous = link.previous;
  }
  // The items that lost no option still have keys above the parent's, so they often need no scan.
  const std::uint64_t parent = levels_.back().branch;
  const std::uint64_t lowered = removeConflicts(option);
  return offer(lowered < parent ? lowered : leastKey(sizeIn(parent)), offers);
}

void SparseSets::putBack(std::span<const std::size_t> options) {
  for (const auto option : options | std::views::reverse)
    putBack(static_cast<std::uint32_t>(option));
}

void SparseSets::putBack(std::uint32_t option) {
  levels_.pop_back();
  for (; removed_.size() > levels_.back().removed; removed_.pop_back()) {
    for (const Entry entry : matrix_->option(removed_.back())) ++items_[entry.item].size;
  }
  for (const auto [item, color] : matrix_->option(option) | std::views::reverse) {
    --items_[item].uses;
    if (item >= matrix_->primaries) continue;
    items_[item].penalty = 0;
    uncovered_[uncovered_[item].previous].next = item;
    uncovered_[uncovered_[item].next].previous = item;
  }
}

}  // namespace backtrack::cover::detail
