// Solutions through range-v3 and std::views. Each pipeline searches only as far as it reads.

#include <backtrack/problems/queens.hpp>
#include <iostream>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/transform.hpp>
#include <ranges>

int main() {
  using backtrack::Queens;
  using backtrack::solutions;

  auto search = solutions(Queens{8});
  for (const auto& rows :
       search | ranges::views::transform(backtrack::queens::toRows) | ranges::views::take(1)) {
    for (const auto& row : rows) std::cout << row << '\n';
  }
  std::cout << "found after " << search.stats().nodes << " nodes\n";

  const auto inCorner = [](const auto& columns) { return columns.front() == 0; };
  const auto kept =
      solutions(Queens{8}) | ranges::views::filter(inCorner) | ranges::to<std::vector>;
  std::cout << kept.size() << " boards have a queen in the top left corner\n";

  for (const auto& columns : solutions(Queens{6}) | std::views::drop(2)) {
    std::cout << "a later board of 6 starts in column " << columns.front() << '\n';
  }
}
