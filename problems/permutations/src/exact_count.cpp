// Inclusion and exclusion over the positions that keep their first item. Each kind of item in turn
// pins some of its own positions, with a minus sign for each, and weaves more of its copies into
// the free ones. Without derangements nothing is pinned. Items that occur once are taken together.

#include <algorithm>
#include <backtrack/limit_checker.hpp>
#include <backtrack/problems/permutations/exact_count.hpp>
#include <map>
#include <utility>

namespace backtrack::permutations::detail {
namespace {

struct Kind {
  std::size_t copies = 0;
  std::size_t pinnable = 0;
};

/// The signed number of ways for each pair of (pinned positions, woven items).
using Ways = std::map<std::pair<std::size_t, std::size_t>, BigCount>;

BigCount timesBinomial(BigCount value, std::size_t from, std::size_t take) {
  take = std::min(take, from - take);
  for (std::size_t step = 1; step <= take; ++step) {
    value *= from - take + step;
    value /= step;
  }
  return value;
}

/// Adds the ways that use between `least` and `most` copies of a kind.
void addKind(Ways& after, const Ways::value_type& before, Kind kind, std::size_t least,
             std::size_t most) {
  const auto [pinned, woven] = before.first;
  BigCount pinnings = before.second;
  for (std::size_t pins = 0; pins <= std::min(kind.pinnable, most); ++pins) {
    const std::size_t fewest = least - std::min(least, pins);
    BigCount ways = timesBinomial(pinnings, woven + fewest, fewest);
    for (std::size_t more = fewest; pins + more <= most; ++more) {
      after[{pinned + pins, woven + more}] += ways;
      ways *= woven + more + 1;
      ways /= more + 1;
    }
    pinnings *= kind.pinnable - pins;
    pinnings /= pins + 1;
    pinnings *= -1;
  }
}

/// The ways to fill the last `missing` positions from the items that occur once.
BigCount finishWithSingles(BigCount ways, std::size_t woven, Kind singles, std::size_t missing) {
  ways = timesBinomial(std::move(ways), woven + missing, missing);
  for (std::size_t taken = 0; taken < missing; ++taken) ways *= singles.copies - taken;
  BigCount total = ways;
  for (std::size_t pins = 0; pins < std::min(singles.pinnable, missing); ++pins) {
    ways *= (singles.pinnable - pins) * (missing - pins);
    ways /= (pins + 1) * (singles.copies - pins);
    ways /= woven + missing - pins;
    ways *= -1;
    total += ways;
  }
  return total;
}

}  // namespace

Result<BigCount> countByFormula(const std::vector<std::size_t>& kinds, const Options& options,
                                const Limits& limits) {
  const std::size_t length = options.length.value_or(kinds.size());
  if (length > kinds.size()) return {0, Status::exhausted};

  std::map<std::size_t, Kind> tally;
  for (std::size_t place = 0; place < kinds.size(); ++place) {
    ++tally[kinds[place]].copies;
    if (options.derangements && place < length) ++tally[kinds[place]].pinnable;
  }

  LimitChecker watch(limits);
  Ways ways{{{0, 0}, 1}};
  Kind singles;
  std::size_t itemsLeft = kinds.size();
  for (const auto& [first, kind] : tally) {
    if (kind.copies == 1) {
      singles = {singles.copies + 1, singles.pinnable + kind.pinnable};
      continue;
    }
    itemsLeft -= kind.copies;
    Ways after;
    for (const auto& entry : ways) {
      if (const Status status = watch.check(); status != Status::unfinished) return {0, status};
      const std::size_t missing = length - entry.first.first - entry.first.second;
      addKind(after, entry, kind, missing - std::min(missing, itemsLeft),
              std::min(missing, kind.copies));
    }
    ways = std::move(after);
  }

  BigCount total = 0;
  for (const auto& [used, count] : ways) {
    if (const Status status = watch.check(); status != Status::unfinished) return {0, status};
    total += finishWithSingles(count, used.second, singles, length - used.first - used.second);
  }
  return {std::move(total), Status::exhausted};
}

}  // namespace backtrack::permutations::detail
