// A batch solver: each line is a puzzle, all cores solve them, and the answers keep their order.

#include <backtrack/cli.hpp>
#include <backtrack/problems/line_reader.hpp>
#include <sstream>

/// The ways to pay an amount, each with its coins in the order in which they were given.
struct Change {
  int owed = 0;
  std::vector<int> coins{};
  std::vector<int> paid{};
  std::vector<std::size_t> firstAllowed{0};

  const auto& state() const { return paid; }
  auto choices() const { return std::views::iota(firstAllowed.back(), coins.size()); }
  bool isSafe(std::size_t coin) const { return coins[coin] <= owed; }
  bool isSolution() const { return owed == 0; }
  void apply(std::size_t coin) {
    owed -= paid.emplace_back(coins[coin]);
    firstAllowed.push_back(coin);
  }
  void undo(std::size_t coin) {
    owed += coins[coin];
    paid.pop_back();
    firstAllowed.pop_back();
  }
};

Change parseChange(const std::string& line) {
  std::istringstream words(line);
  Change change;
  const bool hasAmount = static_cast<bool>(words >> change.owed);
  int coin = 1;
  while (coin > 0 && words >> std::ws && !words.eof() && words >> coin)
    change.coins.push_back(coin);
  if (hasAmount && coin > 0 && words.eof()) return change;
  throw std::invalid_argument("'" + line + "' is not an amount and some coins");
}

int main(int argc, char** argv) {
  namespace cli = backtrack::cli;
  std::optional<std::string> path;
  cli::Command command("coin_change",
                       "For each line like '10 5 2 1', the ways to pay 10 in 5s, 2s and 1s.");
  command.uses(cli::Uses::batch)
      .allCores()
      .argument("FILE", path, "absent or - for standard input");
  return command.run(argc, argv, [&](cli::Run& run) {
    const auto input = run.open(path.value_or("-"));
    backtrack::LineReader lines(input->stream());
    return run.batch<std::string>(
        [&](std::string& line) {
          while (const auto next = lines.next()) {
            line = *next;
            if (line.find_first_not_of(" \t") != std::string::npos) return true;
          }
          return false;
        },
        [](const std::string& line, cli::BatchAnswers& answers) {
          answers.search(parseChange(line));
        });
  });
}
