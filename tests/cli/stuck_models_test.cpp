// The timeout and the signals end a model that never returns, and what it found is kept.

#include <fcntl.h>

#include <backtrack/cli.hpp>

#include "support/shell.hpp"
#include "support/trees.hpp"

namespace stuck_models_test {

using namespace backtrack;
using namespace support;
using testing::HasSubstr;
using Body = std::function<int(cli::Run&)>;

[[noreturn]] void hang() {
  std::ofstream("stuck") << "yes";
  while (true) std::this_thread::yield();
}

/// The numbers below `size`, but `apply` never returns from `fatal`.
struct Numbers {
  int fatal = 20;
  int size = 40;
  int number = -1;

  int state() const { return number; }
  auto choices() const { return std::views::iota(0, size); }
  bool isSafe(int /*choice*/) const { return true; }
  bool isSolution() const { return number >= 0; }
  void apply(int choice) {
    // A checkpoint's digests look at the tree before its first save.
    if (choice == fatal && std::filesystem::exists("c")) hang();
    number = choice;
  }
  void undo(int /*choice*/) { number = -1; }
};

std::string numbersBelow(int end) {
  std::string text;
  for (int number = 0; number < end; ++number) text += std::to_string(number) + "\n";
  return text;
}

Body searching(Numbers model = {}) {
  return [model](cli::Run& run) { return run.search(model); };
}

class StuckModels : public ShellTest {
 protected:
  pid_t startOwn(const Body& body, std::vector<const char*> arguments) {
    if (std::ranges::count(arguments, std::string("--checkpoint")) == 0) write("c", "");
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child != 0) return child;
    std::filesystem::current_path(folder);
    dup2(creat(".out", 0600), STDOUT_FILENO);
    dup2(creat(".err", 0600), STDERR_FILENO);
    arguments.insert(arguments.begin(), "own");
    _exit(cli::Command("own", "").run(static_cast<int>(arguments.size()), arguments.data(), body));
  }

  /// The signal comes once the model is stuck, however slow the machine is.
  Ran stopOwn(const Body& body, const std::vector<const char*>& arguments) {
    std::filesystem::remove(folder / "stuck");
    const pid_t process = startOwn(body, arguments);
    EXPECT_TRUE(awaitChange("stuck"));
    kill(process, SIGTERM);
    Ran ran = finish(process);
    EXPECT_EQ(ran.status, 143);
    return ran;
  }
};

TEST_F(StuckModels, TheTimeoutEndsEveryJob) {
  const auto state = &Numbers::number;
  const std::vector<Body> jobs{
      searching(),
      [&](cli::Run& run) { return run.tabulate(Numbers{}, state); },
      [&](cli::Run& run) { return run.optimize(Numbers{}, maximize(state)); },
      [&](cli::Run& run) { return run.shortest(Numbers{0}, state); },
      [](cli::Run& run) { return run.list(deepening(Numbers{}, run.limits())); },
      [](cli::Run& /*run*/) -> int { hang(); }};
  for (const Body& job : jobs) {
    const Ran ran = finish(startOwn(job, {"--count", "--timeout", "0.1", "--output", "o"}));
    EXPECT_EQ(ran.status, 3);
    EXPECT_THAT(ran.err, HasSubstr("stopped by --timeout"));
    EXPECT_FALSE(std::filesystem::exists(folder / "o"));
  }
  EXPECT_EQ(finish(startOwn(searching(), {"--count", "--timeout", "0.1", "--threads", "3"})).status,
            3);
  EXPECT_EQ(finish(startOwn(searching(), {"--estimate", "--timeout", "0.1"})).status, 3);
}

TEST_F(StuckModels, AListingKeepsAllThatCameBefore) {
  EXPECT_EQ(stopOwn(searching(), {}).out, numbersBelow(20));
  EXPECT_EQ(stopOwn(searching({5}), {"--format", "json"}).out, "[0,1,2,3,4]\n");
  const Body improve = [](cli::Run& run) {
    return run.optimize(Numbers{1}, maximize(&Numbers::number));
  };
  EXPECT_EQ(stopOwn(improve, {"--format", "json"}).out, "[{\"cost\":0,\"solution\":0}]\n");
}

TEST_F(StuckModels, TheCheckpointGoesOnFromThere) {
  for (const char* threads : {"1", "3"}) {
    std::filesystem::remove(folder / "c");
    const std::vector arguments{"--checkpoint", "c", "--threads", threads};
    const std::string before = stopOwn(searching(), arguments).out;
    EXPECT_EQ(before + finish(startOwn(searching({-1}), arguments)).out, numbersBelow(40));
  }
  std::filesystem::remove(folder / "c");
  const std::vector counting{"--checkpoint", "c", "--count"};
  EXPECT_EQ(stopOwn(searching(), counting).out, "");
  EXPECT_EQ(finish(startOwn(searching({-1}), counting)).out, "40\n");
}

TEST_F(StuckModels, ABatchKeepsTheAnswersBeforeIt) {
  const Body batch = [](cli::Run& run) {
    const auto read = [next = 0](int& puzzle) mutable { return (puzzle = next++) < 1000; };
    return run.batch<int>(read, [](int puzzle, cli::BatchAnswers& answers) {
      if (puzzle == 100) hang();
      answers.add(std::to_string(puzzle));
    });
  };
  EXPECT_EQ(stopOwn(batch, {}).out, numbersBelow(100));
  EXPECT_TRUE(numbersBelow(100).starts_with(stopOwn(batch, {"--threads", "3"}).out));
}

TEST_F(StuckModels, TheTreeIsWritten) {
  stopOwn(searching(), {"--count", "--tree", "t.dot"});
  EXPECT_EQ(out("grep -c -- '->' t.dot"), "21\n");
}

TEST_F(StuckModels, ATreeThatIsReadSlowlyIsNotCutOff) {
  const pid_t reader = start(
      "mkfifo t.dot; (for i in 1 2 3 4 5 6; do dd bs=32k count=1 iflag=fullblock; sleep 1; done; "
      "cat) <t.dot >copy");
  while (!std::filesystem::exists(folder / "t.dot")) std::this_thread::yield();
  stopOwn(searching({9000, 9001}), {"--count", "--tree", "t.dot"});
  finish(reader);
  EXPECT_EQ(out("grep -c -- '->' copy; tail -n 1 copy"), "9001\n}\n");
}

}  // namespace stuck_models_test
