// Inclusion and exclusion over the positions that keep their first item.
//
// In general, each kind of item in turn pins some of its own positions, with a minus sign for each,
// and weaves more of its copies into the free ones. Without derangements nothing is pinned. Items
// that occur once are taken together.
//
// Derangements of all the items need only the number of free positions, so a polynomial does for
// the table. A kind with c copies has the rook polynomial, or monic Laguerre polynomial,
//
//   L(c) = the sum over k of (-1)^k C(c, k)^2 k! x^(c - k),
//
// whose terms pin k copies and leave c - k free. In the product of these, x^n stands for the n!
// ways to fill n free positions. That tells the copies apart, so it counts each word c! times for a
// kind.

#include <algorithm>
#include <backtrack/limit_checker.hpp>
#include <backtrack/problems/permutations/exact_count.hpp>
#include <map>
#include <stdexcept>
#include <utility>

namespace backtrack::permutations::detail {
namespace {

struct Kind {
  std::size_t copies = 0;
  std::size_t pinnable = 0;
};

/// The signed number of ways for each pair of (pinned positions, woven items).
using Ways = std::map<std::pair<std::size_t, std::size_t>, BigCount>;

/// The coefficients, from that of x^0 up.
using Polynomial = std::vector<BigCount>;

struct LimitReached {
  Status status;
};

std::size_t bytesOf(const BigCount& number) {
  constexpr std::size_t overhead = 96;  // of a node in a map, and of the allocator
  return overhead + number.backend().capacity() * sizeof(boost::multiprecision::limb_type);
}

/// `bytes` is what all the numbers in the tables take.
void checkMemory(std::size_t bytes) {
  if (bytes > 1'000'000'000) {
    throw std::length_error(
        "counting these arrangements by formula needs more than 1 GB of memory");
  }
}

/// The formulas. Each of their loops polls the limits, and throws LimitReached.
class Counter {
 public:
  explicit Counter(const Limits& limits) : checker_(limits) {}

  BigCount arrangements(const std::vector<Kind>& repeated, Kind singles, std::size_t length) {
    Ways ways{{{0, 0}, 1}};
    bytes_ = bytesOf(ways.begin()->second);
    std::size_t itemsLeft = singles.copies;
    for (const Kind kind : repeated) itemsLeft += kind.copies;
    for (const Kind kind : repeated) {
      itemsLeft -= kind.copies;
      Ways after;
      for (auto entry = ways.begin(); entry != ways.end(); entry = ways.erase(entry)) {
        const std::size_t missing = length - entry->first.first - entry->first.second;
        addKind(after, *entry, kind, missing - std::min(missing, itemsLeft),
                std::min(missing, kind.copies));
        bytes_ -= bytesOf(entry->second);
      }
      ways = std::move(after);
    }

    BigCount total = 0;
    for (const auto& [used, count] : ways) {
      poll();
      total += finishWithSingles(count, used.second, singles, length - used.first - used.second);
    }
    return total;
  }

  /// Of all the items, of which at least one is repeated.
  BigCount derangements(std::vector<Kind> repeated, std::size_t singles) {
    // The first and the last factor cost least, so those are the two largest.
    std::ranges::sort(repeated, {}, &Kind::copies);
    const std::size_t last = repeated.back().copies;
    repeated.pop_back();
    const bool singlesFirst = repeated.empty() || singles > repeated.back().copies;
    Polynomial product =
        rookPolynomial(singlesFirst ? singles : repeated.back().copies, singlesFirst);
    for (std::size_t single = 0; !singlesFirst && single < singles; ++single)
      multiplyByKind(product, 1);
    for (std::size_t kind = 0; kind + (singlesFirst ? 0 : 1) < repeated.size(); ++kind) {
      multiplyByKind(product, repeated[kind].copies);
    }

    BigCount total = finishWithKind(product, last);
    for (const Kind kind : repeated) {
      for (std::size_t copy = 2; copy <= kind.copies; ++copy) scale(total, 1, copy);
    }
    return total;
  }

 private:
  void poll() {
    if (const Status status = checker_.poll(); status != Status::unfinished)
      throw LimitReached{status};
  }

  /// The division must be exact.
  void scale(BigCount& value, std::size_t times, std::size_t over = 1) {
    poll();
    if (times != 1) value *= times;
    if (over != 1) value /= over;
  }

  BigCount timesBinomial(BigCount value, std::size_t from, std::size_t take) {
    take = std::min(take, from - take);
    for (std::size_t step = 1; step <= take; ++step) scale(value, from - take + step, step);
    return value;
  }

  /// Adds the ways that use between `least` and `most` copies of a kind.
  void addKind(Ways& after, const Ways::value_type& before, Kind kind, std::size_t least,
               std::size_t most) {
    const auto [pinned, woven] = before.first;
    std::size_t fewest = least;  // copies to weave
    BigCount pinnings = timesBinomial(before.second, woven + fewest, fewest);
    for (std::size_t pins = 0; pins <= std::min(kind.pinnable, most); ++pins) {
      BigCount ways = pinnings;
      for (std::size_t more = fewest; pins + more <= most; ++more) {
        const auto [sum, isNew] = after.try_emplace({pinned + pins, woven + more});
        if (!isNew) bytes_ -= bytesOf(sum->second);
        checkMemory(bytes_ += bytesOf(sum->second += ways));
        scale(ways, woven + more + 1, more + 1);
      }
      scale(pinnings, kind.pinnable - pins, pins + 1);
      pinnings *= -1;
      if (fewest == 0) continue;
      scale(pinnings, fewest, woven + fewest);
      --fewest;
    }
  }

  /// The ways to fill the last `missing` positions from the items that occur once.
  BigCount finishWithSingles(BigCount ways, std::size_t woven, Kind singles, std::size_t missing) {
    ways = timesBinomial(std::move(ways), woven + missing, missing);
    for (std::size_t taken = 0; taken < missing; ++taken) scale(ways, singles.copies - taken);
    BigCount total = ways;
    for (std::size_t pins = 0; pins < std::min(singles.pinnable, missing); ++pins) {
      scale(ways, (singles.pinnable - pins) * (missing - pins),
            (pins + 1) * (singles.copies - pins));
      scale(ways, 1, woven + missing - pins);
      ways *= -1;
      total += ways;
    }
    return total;
  }

  /// L(items) for the copies of one kind, or L(1)^items for items that all differ.
  Polynomial rookPolynomial(std::size_t items, bool allDiffer) {
    Polynomial polynomial(items + 1);
    BigCount term = 1;
    std::size_t bytes = 0;
    for (std::size_t pins = 0; pins <= items; ++pins) {
      const std::size_t free = items - pins;
      checkMemory(bytes += bytesOf(polynomial[free] = term));
      scale(term, allDiffer ? free : free * free, pins + 1);
      term *= -1;
    }
    return polynomial;
  }

  /// By L(c + 1) = (x - 2c - 1) L(c) - c^2 L(c - 1), which never multiplies two long numbers.
  void multiplyByKind(Polynomial& product, std::size_t copies) {
    Polynomial other;  // the product for one copy fewer, which becomes that for one more
    BigCount term;
    for (std::size_t copy = 0; copy < copies; ++copy) {
      other.resize(product.size() + 1);
      std::size_t bytes = 0;
      for (std::size_t power = 0; power < product.size(); ++power) {
        BigCount& next = other[power];
        scale(next, copy * copy);
        next += term = product[power] * (2 * copy + 1);
        next.backend().negate();
        if (power > 0) next += product[power - 1];
        checkMemory(bytes += bytesOf(next) + bytesOf(product[power]));
      }
      other.back() = 1;
      std::swap(product, other);
    }
  }

  /// With a last kind of c copies, x^n stands for C(n, c) n! ways, which do not tell those apart.
  BigCount finishWithKind(const Polynomial& product, std::size_t copies) {
    if (product.size() <= copies) return 0;
    BigCount binomial = timesBinomial(1, product.size() - 1, copies);
    BigCount total = 0;
    for (std::size_t power = product.size() - 1; power > 0; --power) {
      total += product[power] * binomial;
      scale(total, power);
      scale(binomial, power - std::min(power, copies), power);
    }
    return total;
  }

  LimitChecker checker_;
  std::size_t bytes_ = 0;  // of the tables of ways
};

}  // namespace

Result<BigCount> countByFormula(const std::vector<std::size_t>& kinds, const Options& options,
                                const Limits& limits) {
  const std::size_t length = options.length.value_or(kinds.size());
  if (length > kinds.size()) return {0, Status::exhausted};

  std::vector<Kind> tally(kinds.size());
  for (std::size_t place = 0; place < kinds.size(); ++place) {
    ++tally[kinds[place]].copies;
    if (options.derangements && place < length) ++tally[kinds[place]].pinnable;
  }
  std::vector<Kind> repeated;
  Kind singles;
  for (const Kind kind : tally) {
    if (kind.copies > 1) repeated.push_back(kind);
    if (kind.copies == 1) singles = {singles.copies + 1, singles.pinnable + kind.pinnable};
  }

  try {
    Counter counter(limits);
    if (options.derangements && length == kinds.size() && !repeated.empty()) {
      return {counter.derangements(std::move(repeated), singles.copies), Status::exhausted};
    }
    return {counter.arrangements(repeated, singles, length), Status::exhausted};
  } catch (const LimitReached& reached) {
    return {0, reached.status};
  }
}

}  // namespace backtrack::permutations::detail
