// Constraints over named variables: the zebra puzzle, as Life International printed it in 1962.

#include <backtrack/cli.hpp>
#include <backtrack/csp.hpp>
#include <map>

int main(int argc, char** argv) {
  namespace csp = backtrack::csp;
  using backtrack::Picture;
  const std::vector<std::string> topics{"colour", "person", "drink", "brand", "pet"};
  const std::vector<std::vector<std::string>> kinds{
      {"red", "green", "ivory", "yellow", "blue"},
      {"Englishman", "Spaniard", "Ukrainian", "Norwegian", "Japanese"},
      {"coffee", "tea", "milk", "juice", "water"},
      {"Old Gold", "Kools", "Chesterfield", "Lucky Strike", "Parliament"},
      {"dog", "snails", "fox", "horse", "zebra"}};

  csp::Model model;
  std::map<std::string, csp::Var> house;
  std::vector<csp::Var> all;
  for (const auto& kind : kinds) {
    for (const auto& name : kind) all.push_back(house[name] = model.var(1, 5, name));
    model.require(csp::allDifferent(std::span(all).last(5)),
                  "one " + topics[all.size() / 5 - 1] + " to a house");
  }
  model.require(house["Englishman"] == house["red"]);
  model.require(house["Spaniard"] == house["dog"]);
  model.require(house["coffee"] == house["green"]);
  model.require(house["Ukrainian"] == house["tea"]);
  model.require(house["green"] == house["ivory"] + 1);
  model.require(house["Old Gold"] == house["snails"]);
  model.require(house["Kools"] == house["yellow"]);
  model.require(house["milk"] == 3);
  model.require(house["Norwegian"] == 1);
  model.require(csp::abs(house["Chesterfield"] - house["fox"]) == 1);
  model.require(csp::abs(house["Kools"] - house["horse"]) == 1);
  model.require(house["Lucky Strike"] == house["juice"]);
  model.require(house["Japanese"] == house["Parliament"]);
  model.require(csp::abs(house["Norwegian"] - house["blue"]) == 1);

  model.drawAs([&](const csp::Known& known) {
    Picture street{5, std::vector<Picture::Cell>(25)};
    for (std::size_t row = 0; row < 5; ++row) {
      for (const auto& name : kinds[row]) {
        if (const auto number = known.value(house.at(name)))
          street.cells[5 * row + *number - 1] = {name};
      }
    }
    return street;
  });
  backtrack::cli::Command command("zebra", "Who drinks water, and who owns the zebra?");
  return command.solve(argc, argv, [&] { return csp::Puzzle{model}; });
}
