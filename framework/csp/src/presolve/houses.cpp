#include <map>
#include <set>

#include "presolve/different_groups.hpp"
#include "translation/linear.hpp"

namespace backtrack::csp::detail {
namespace {

/// Variables with a known total.
struct Cage {
  std::vector<VarId> cells;
  Wide total;
};

std::optional<Cage> asHouse(const FlatModel& model, const std::vector<VarId>& group) {
  std::set<Value> values;
  for (const VarId x : group) {
    if (model.sizeOf(x) > group.size()) return std::nullopt;
    model.forEachValue({x}, [&](Value value) { values.insert(value); });
  }
  if (values.size() != group.size()) return std::nullopt;
  Cage house{group, 0};
  for (const Value value : values) house.total += value;
  return house;
}

std::optional<Cage> asCage(const Row& row) {
  if (row.when != always || row.relation != Relation::equal || !hasUnitWeights(row.sum))
    return std::nullopt;
  Cage cage{{}, 0};
  for (const auto& [x, weight] : row.sum.numbers) {
    if (weight != row.sum.numbers[0].weight) return std::nullopt;
    cage.cells.push_back(x);
    cage.total = -row.sum.constant * weight;
  }
  return cage;
}

/// Takes the cages out of sets of houses that share no cell.
class ImpliedSums {
 public:
  ImpliedSums(const FlatModel& model, std::vector<Cage> houses, std::vector<Cage> cages)
      : model_(model), houses_(std::move(houses)), cages_(std::move(cages)) {
    for (Index cage = 0; cage < cages_.size(); ++cage) {
      for (const VarId x : cages_[cage].cells) cagesOf_.add(x, cage);
    }
    cagesOf_.seal(model.variables());
  }

  /// From each house, it adds the one that leaves least, a few times over.
  std::vector<Linear> all() {
    constexpr int mostAdded = 4;
    for (const Cage& first : houses_) {
      Cage taken = first;
      std::size_t left = consider(taken);
      for (int added = 0; added < mostAdded && left > 0; ++added) {
        std::optional<Cage> best;
        for (const Cage& next : houses_) {
          if (std::ranges::find_first_of(next.cells, taken.cells) != next.cells.end()) continue;
          Cage both{taken.cells, taken.total + next.total};
          both.cells.insert(both.cells.end(), next.cells.begin(), next.cells.end());
          if (!isBridged(taken, next)) continue;
          if (const std::size_t size = consider(both); !best || size < left)
            std::tie(best, left) = std::pair(both, size);
        }
        if (!best) break;
        taken = std::move(*best);
      }
    }
    return std::move(found_);
  }

 private:
  bool isBridged(const Cage& one, const Cage& other) const {
    const std::map<Index, std::size_t> met = cagesMet(one);
    return std::ranges::any_of(cagesMet(other),
                               [&](const auto& entry) { return met.contains(entry.first); });
  }

  /// With how many cells each.
  std::map<Index, std::size_t> cagesMet(const Cage& area) const {
    std::map<Index, std::size_t> met;
    for (const VarId x : area.cells) {
      for (const Index cage : cagesOf_[x]) ++met[cage];
    }
    return met;
  }

  /// Keeps what is left if that is short, and gives its length.
  std::size_t consider(const Cage& area) {
    constexpr std::size_t longest = 8;
    Linear left;
    const auto add = [&](const Cage& cage, int sign) {
      for (const VarId x : cage.cells) left.add(View{x}, sign);
      left.constant -= sign * cage.total;
    };
    add(area, 1);
    bool isNews = false;
    for (const auto& [cage, inside] : cagesMet(area)) {
      if (2 * inside <= cages_[cage].cells.size()) continue;
      add(cages_[cage], -1);
      isNews = true;
    }
    simplify(model_, left);
    const std::size_t size = left.size();
    std::vector<VarId> cells;
    for (const auto& term : left.numbers) cells.push_back(term.of);
    if (isNews && size <= longest && seen_.insert(std::move(cells)).second)
      found_.push_back(std::move(left));
    return size;
  }

  const FlatModel& model_;
  std::vector<Cage> houses_;
  std::vector<Cage> cages_;
  Groups<Index> cagesOf_;
  std::set<std::vector<VarId>> seen_;
  std::vector<Linear> found_;
};

}  // namespace

std::vector<Linear> sumsLeftByHouses(const FlatModel& model, const std::deque<Row>& rows,
                                     const DifferentGroups& groups) {
  constexpr std::size_t mostHouses = 64;
  constexpr std::size_t largestHouse = 25;
  std::vector<Cage> houses;
  std::set<std::vector<VarId>> areHouses;  // by their open cells
  for (std::vector<VarId> group : groups.all()) {
    const auto house = group.size() <= largestHouse ? asHouse(model, group) : std::nullopt;
    if (!house) continue;
    if (houses.size() == mostHouses) return {};
    houses.push_back(*house);
    std::erase_if(group, [&](VarId x) { return model.isFixed({x}); });
    std::ranges::sort(group);
    areHouses.insert(std::move(group));
  }
  std::vector<Cage> cages;
  for (const Row& row : rows) {
    const auto cage = houses.empty() ? std::nullopt : asCage(row);
    if (cage && !areHouses.contains(cage->cells)) cages.push_back(*cage);
  }
  if (cages.empty()) return {};
  return ImpliedSums(model, std::move(houses), std::move(cages)).all();
}

}  // namespace backtrack::csp::detail
