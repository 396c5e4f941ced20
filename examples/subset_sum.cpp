// Solutions that extend: with negative numbers, a subset with the right sum can grow into another.

#include <backtrack/cli.hpp>
#include <ranges>
#include <string>
#include <vector>

struct SubsetSum {
  static constexpr bool solutionsExtend = true;

  std::vector<int> numbers;
  long long missing;
  std::vector<int> subset{};
  std::vector<std::size_t> nextPlace{0};

  const auto& state() const { return subset; }
  auto choices() const { return std::views::iota(nextPlace.back(), numbers.size()); }
  bool isSolution() const { return missing == 0; }

  /// The numbers ascend, so once they are positive the sum only grows.
  bool isSafe(std::size_t place) const { return numbers[place] <= std::max(missing, 0LL); }

  void apply(std::size_t place) {
    subset.push_back(numbers[place]);
    nextPlace.push_back(place + 1);
    missing -= numbers[place];
  }

  void undo(std::size_t place) {
    subset.pop_back();
    nextPlace.pop_back();
    missing += numbers[place];
  }

  std::string describe(std::size_t place) const { return std::to_string(numbers[place]); }
  std::string whyUnsafe(std::size_t /*place*/) const { return "the sum would be too large"; }
};
static_assert(backtrack::SolutionsExtend<SubsetSum>);

int main(int argc, char** argv) {
  int target = 0;
  std::vector<int> numbers;
  backtrack::cli::Command command("subset_sum",
                                  "Lists the subsets of some numbers with a given sum.");
  command.argument("SUM", target, "the sum").argument("NUMBER", numbers, "each may be used once");
  return command.run(argc, argv, [&] {
    std::ranges::sort(numbers);
    return SubsetSum{numbers, target};
  });
}
