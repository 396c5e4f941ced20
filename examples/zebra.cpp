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
  const auto together = [&](const char* one, const char* other, const char* clue) {
    model.require(house[one] == house[other], clue);
  };
  const auto nextDoor = [&](const char* one, const char* other, const char* clue) {
    model.require(csp::abs(house[one] - house[other]) == 1, clue);
  };
  together("Englishman", "red", "the Englishman's house is red");
  together("Spaniard", "dog", "the Spaniard has the dog");
  together("coffee", "green", "coffee goes with the green house");
  together("Ukrainian", "tea", "the Ukrainian has tea");
  model.require(house["green"] == house["ivory"] + 1, "green is just right of ivory");
  together("Old Gold", "snails", "Old Gold goes with the snails");
  together("Kools", "yellow", "Kools go with the yellow house");
  model.require(house["milk"] == 3, "milk is in the middle");
  model.require(house["Norwegian"] == 1, "the Norwegian is first");
  nextDoor("Chesterfield", "fox", "Chesterfield is next to the fox");
  nextDoor("Kools", "horse", "Kools are next to the horse");
  together("Lucky Strike", "juice", "Lucky Strike goes with juice");
  together("Japanese", "Parliament", "the Japanese has Parliament");
  nextDoor("Norwegian", "blue", "the Norwegian is next to the blue house");

  // A row for each topic and a column for each house, after the headings.
  for (std::size_t at = 0; at < all.size(); ++at) {
    const std::size_t row = 6 * (at / 5 + 1);
    model.locate(all[at], {row + 1, row + 2, row + 3, row + 4, row + 5});
  }
  model.drawAs([&](const csp::Known& known) {
    Picture street{6, std::vector<Picture::Cell>(1)};
    for (int number = 1; number <= 5; ++number)
      street.cells.push_back({"house " + std::to_string(number), Picture::Mark::given});
    for (std::size_t row = 0; row < 5; ++row) {
      street.cells.push_back({topics[row], Picture::Mark::given});
      for (int number = 1; number <= 5; ++number) {
        std::vector<std::string> names;
        for (const auto& name : kinds[row]) {
          if (known[house.at(name)].contains(number)) names.push_back(name);
        }
        const bool isSettled = names.size() == 1 && known.value(house.at(names[0]));
        street.cells.push_back(isSettled ? Picture::Cell{names[0], Picture::Mark::placed}
                                         : Picture::Cell::ofCandidates(names));
      }
    }
    return street;
  });
  backtrack::cli::Command command("zebra", "Who drinks water, and who owns the zebra?");
  return command.solve(argc, argv, [&] { return csp::Puzzle{model}; });
}
