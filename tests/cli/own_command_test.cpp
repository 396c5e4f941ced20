// A user's own program on the driver, run inside the test.

#include <backtrack/cli.hpp>

#include "support/shell.hpp"
#include "support/trees.hpp"

namespace own_command_test {

using namespace backtrack;
using namespace support;
using testing::HasSubstr;

class OwnCommand : public ShellTest {
 protected:
  template <class Body>
  Ran runWith(Body body, std::vector<const char*> arguments = {}) {
    const std::string output = folder / "results";
    arguments.insert(arguments.begin(), {"own", "--output", output.c_str()});
    testing::internal::CaptureStderr();
    const int status = command.run(static_cast<int>(arguments.size()), arguments.data(), body);
    return {status, read("results"), testing::internal::GetCapturedStderr()};
  }

  cli::Command command{"own", "A test."};
};

TEST_F(OwnCommand, AStateThatCannotBePrintedIsRefused) {
  struct Mute {};
  struct Model : Words {
    std::vector<std::pair<int, Mute>> state() const { return {{}}; }
  };
  const auto nothing = [](const Model& /*model*/) { return 0; };
  const std::vector<std::function<int(cli::Run&)>> bodies{
      [](cli::Run& run) { return run.search(Model{}); },
      [&](cli::Run& run) { return run.optimize(Model{}, minimize(nothing)); },
      [](cli::Run& run) { return run.show([&] { return first(Model{}, run.limits()); }); }};
  for (const auto& body : bodies) {
    const Ran ran = runWith(body);
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr("cannot be printed"));
  }
}

TEST_F(OwnCommand, ASolutionStaysOnOneLine) {
  struct Model : Words {
    std::string state() const { return "a\nb"; }
  };
  EXPECT_EQ(runWith([] { return Model{{2, 1}}; }).out, "a b\na b\n");
}

TEST_F(OwnCommand, AnOptionCannotTakeACommonName) {
  int limit = 0;
  command.option("limit", "K", limit, "its own");
  EXPECT_THAT(runWith([] { return Words{}; }).err, HasSubstr("cannot declare --limit"));
}

TEST_F(OwnCommand, AnOptionMayHaveAShortNameAndTabsInItsHelp) {
  std::size_t size = 0;
  command.option("size,s", "N", size, "a\tb\tc");
  const auto words = [&] { return Words{size, 1}; };
  EXPECT_EQ(runWith(words, {"--size", "3"}).out, "0\n1\n2\n");
  EXPECT_EQ(runWith(words, {"-s", "1"}).out, "0\n");
  testing::internal::CaptureStdout();
  EXPECT_EQ(runWith(words, {"--help"}).status, 0);
  EXPECT_THAT(testing::internal::GetCapturedStdout(), HasSubstr("a b c"));
}

}  // namespace own_command_test
