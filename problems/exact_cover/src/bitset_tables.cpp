#include "bitset_tables.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <unordered_map>
#include <utility>

namespace backtrack::cover::detail {
namespace {

/// The sets are numbered with the items first, then an empty set, and then the colours.
struct Sets {
  explicit Sets(const Matrix& matrix)
      : empty(static_cast<std::uint32_t>(matrix.optionsWith.size())),
        sizes(matrix.optionsWith),
        itemOf(empty + 1) {
    sizes.push_back(0);
    std::iota(itemOf.begin(), itemOf.end(), 0);
    std::unordered_map<std::uint64_t, std::uint32_t> known;
    for (const auto [item, color] : matrix.entries) {
      colorOf.push_back(empty);
      if (color == 0) continue;
      const auto [set, isNew] = known.try_emplace(std::uint64_t{item} << 32 | color, sizes.size());
      if (isNew) itemOf.push_back(item);
      sizes.resize(itemOf.size());
      ++sizes[colorOf.back() = set->second];
    }
  }

  std::uint32_t empty;
  std::vector<std::uint32_t> sizes;
  std::vector<std::uint32_t> itemOf;   // each set
  std::vector<std::uint32_t> colorOf;  // each entry: the set of its colour, or `empty`
};

Lists<std::uint32_t> membersOf(const Matrix& matrix, const Sets& sets) {
  Lists<std::uint32_t> members;
  for (const auto size : sets.sizes) members.starts.push_back(members.starts.back() + size);
  members.values.resize(members.starts.back());
  auto next = members.starts;
  for (std::uint32_t option = 0; option < matrix.options(); ++option) {
    for (auto entry = matrix.starts[option]; entry < matrix.starts[option + 1]; ++entry) {
      members.values[next[matrix.entries[entry].item]++] = option;
      if (sets.colorOf[entry] != sets.empty) members.values[next[sets.colorOf[entry]]++] = option;
    }
  }
  return members;
}

/// Up to `most` of the largest sets, in order. With a colour comes its item, which is no smaller.
std::vector<std::uint32_t> largestSets(const Sets& sets, std::size_t most) {
  std::vector<std::uint32_t> largest(sets.sizes.size());
  std::iota(largest.begin(), largest.end(), 0);
  std::ranges::stable_sort(largest, std::greater{}, [&](auto set) { return sets.sizes[set]; });
  largest.resize(std::min(most, largest.size()));
  std::ranges::sort(largest);
  return largest;
}

void addColumns(Bitsets::Tables& tables, const Matrix& matrix, const Sets& sets) {
  constexpr std::size_t vector = Bitsets::Tables::widestVector;
  const auto largest =
      largestSets(sets, Bitsets::Tables::wordsPerEntry * matrix.entries.size() / tables.words);
  tables.zeros = static_cast<std::uint32_t>(largest.size());
  tables.columnOf.assign(sets.sizes.size(), tables.zeros);
  // With an odd number of cache lines in a row, a column is spread over the whole cache.
  tables.stride = ((tables.zeros / vector + 1) | 1) * vector;
  tables.bits.resize(tables.words * tables.stride);

  for (std::uint32_t column = 0; column < tables.zeros; ++column) {
    const std::uint32_t set = largest[column];
    // A colour starts as a copy of its item's column, and an item as zeros.
    const std::uint32_t source = tables.columnOf[sets.itemOf[set]];
    for (std::size_t word = 0; word < tables.words; ++word) {
      tables.bits[word * tables.stride + column] = tables.row(word)[source];
    }
    for (const auto option : tables.members[set]) {
      tables.bits[option / 64 * tables.stride + column] ^= bitOf(option);
    }
    tables.columnOf[set] = column;
  }
}

void addClashes(Bitsets::Tables& tables, const Matrix& matrix, const Sets& sets) {
  constexpr std::size_t passSize = Bitsets::Tables::Pass{}.size();
  for (std::uint32_t option = 0; option < matrix.options(); ++option) {
    std::size_t columns = 0;
    for (auto entry = matrix.starts[option]; entry < matrix.starts[option + 1]; ++entry) {
      const std::uint32_t item = matrix.entries[entry].item;
      const std::uint32_t color = sets.colorOf[entry];
      if (item >= matrix.primaries && sets.sizes[item] == 1) continue;  // it clashes with nothing
      const std::uint32_t column = tables.columnOf[color == sets.empty ? item : color];
      if (column == tables.zeros) {
        tables.listed.values.push_back({item, color});
        continue;
      }
      if (columns % passSize == 0) tables.passes.values.emplace_back().fill(column);
      tables.passes.values.back()[columns++ % passSize] = column;
    }
    tables.passes.endList();
    tables.listed.endList();
  }
}

void addPrimaries(Bitsets::Tables& tables, const Matrix& matrix) {
  auto& order = tables.primaryAt;
  order.resize(matrix.primaries);
  std::iota(order.begin(), order.end(), 0);
  const auto hasColumn = [&](auto item) { return tables.columnOf[item] != tables.zeros; };
  tables.primaryColumns =
      std::stable_partition(order.begin(), order.end(), hasColumn) - order.begin();
  std::vector<std::size_t> placeOf(matrix.primaries);
  for (std::size_t place = 0; place < order.size(); ++place) placeOf[order[place]] = place;
  order.resize(order.size() + Bitsets::Tables::widestVector);  // the kernel reads whole vectors

  std::vector<std::uint64_t> covered(wordsFor(matrix.primaries));
  for (std::uint32_t option = 0; option < matrix.options(); ++option) {
    auto items = matrix.option(option) | std::views::transform(&Entry::item) |
                 std::views::filter([&](auto item) { return item < matrix.primaries; });
    for (const auto item : items) covered[placeOf[item] / 64] |= bitOf(placeOf[item]);
    for (const auto item : items) {
      const std::size_t index = placeOf[item] / 64;
      if (covered[index] != 0)
        tables.covers.values.push_back({std::exchange(covered[index], 0), index});
    }
    tables.covers.endList();
  }
}

}  // namespace

Bitsets::Tables::Tables(const Matrix& matrix)
    : words(wordsFor(std::max(matrix.options(), 1U))), primaries(matrix.primaries) {
  const Sets sets(matrix);
  members = membersOf(matrix, sets);
  addColumns(*this, matrix, sets);
  addClashes(*this, matrix, sets);
  addPrimaries(*this, matrix);
}

}  // namespace backtrack::cover::detail
