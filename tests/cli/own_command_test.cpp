// A user's own program on the driver, run inside the test.

#include <backtrack/cli.hpp>
#include <backtrack/csp.hpp>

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

TEST_F(OwnCommand, SkipSeenStopsAtMaxMemory) {
  const auto words = [] { return skipSeen(Words{2, 30}, &Words::word); };
  const auto longest = [&](cli::Run& run) {
    return run.optimize(words(), maximize(&Words::length));
  };
  const Ran best = runWith(longest, {"--max-memory", "1"});
  const Ran counted = runWith(words, {"--max-memory", "1", "--count"});
  const Ran listed = runWith(words, {"--max-memory", "1"});
  for (const Ran& ran : {best, counted, listed}) {
    EXPECT_EQ(ran.status, 3);
    EXPECT_THAT(ran.err, HasSubstr("--max-memory"));
  }
  const auto lines = linesOf(listed.out);
  ASSERT_GT(lines.size(), 100U);
  const auto expected = all(solutions(Words{2, 30}, Limits{.solutions = lines.size()}));
  EXPECT_EQ(lines.back(), printing::concat(expected.back()));
}

/// Words, or after an edit only those that do not end in `banned`. It has the same `shapeOf`.
struct Edited : Words {
  explicit Edited(std::uint64_t digit = 3) : Words{3, 4}, banned(digit) {}
  bool isSafe(std::uint64_t /*digit*/) const { return word.size() < length; }
  bool isSolution() const { return word.size() == length && word.back() != banned; }
  std::uint64_t banned;
};

class EditedModels : public OwnCommand {
 protected:
  template <class P>
  Ran countInto(const std::string& name, P model, std::vector<const char*> arguments = {}) {
    const std::string file = folder / name;
    arguments.insert(arguments.end(), {"--count", "--checkpoint", file.c_str()});
    return runWith([&] { return model; }, arguments);
  }

  template <class P>
  void expectOnlyTheOriginalResumes(const P& original, const P& edited, const std::string& total) {
    std::filesystem::remove(folder / "c");
    ASSERT_EQ(countInto("c", original, {"--max-nodes", "20"}).status, 3);
    for (int finished = 0; finished < 2; ++finished) {
      const std::string before = read("c");
      const Ran refused = countInto("c", edited);
      EXPECT_EQ(refused.status, 2);
      EXPECT_THAT(refused.err, testing::ContainsRegex("the model has changed.*undo the change"));
      EXPECT_EQ(read("c"), before);
      EXPECT_EQ(countInto("c", original).out, total);
    }
  }
};

TEST_F(EditedModels, DoNotResumeACheckpoint) {
  expectOnlyTheOriginalResumes(Edited(), Edited(1), "81\n");
  expectOnlyTheOriginalResumes(Words{3, 4}, Words{2, 4}, "81\n");
}

TEST_F(EditedModels, OfConstraintsDoNotResumeEvenWhereTheTreeStartsAlike) {
  const auto digits = [](int bannedSum) {
    csp::Model model;
    const auto all = model.vars(4, 0, 2);
    model.require(csp::sum(all) != bannedSum);
    return model.problem();
  };
  expectOnlyTheOriginalResumes(digits(8), digits(7), "80\n");
}

TEST_F(EditedModels, DoNotResumeInTheLibrary) {
  const auto open = [&] { return cli::Checkpoint(folder / "c", {}); };
  count(Edited(), open().saver(), Limits{.nodes = 20});
  const cli::Checkpoint file = open();
  EXPECT_THROW(count(Edited(1), file.snapshot(), file.saver()), std::invalid_argument);
  EXPECT_THROW(solutions(Edited(1), file.snapshot()), std::invalid_argument);
  EXPECT_EQ(count(Edited(), file.snapshot(), file.saver()).value, 81U);
}

TEST_F(EditedModels, AFileWithoutAFingerprintResumesAndGainsOne) {
  const cli::Checkpoint file(folder / "c", {});
  auto page = solutions(Edited(), Threads{1}, Limits{.solutions = 5});
  EXPECT_EQ(std::ranges::distance(page), 5);
  file.save(page.remaining());
  EXPECT_THAT(read("c"), testing::Not(HasSubstr("fingerprint")));
  EXPECT_EQ(count(Edited(), file.snapshot(), file.saver()).value, 81U);
  EXPECT_THROW(count(Edited(1), file.snapshot()), std::invalid_argument);
}

TEST_F(EditedModels, HaveShardsThatDoNotMerge) {
  countInto("one", Edited(), {"--shard", "1/2"});
  countInto("two", Edited(), {"--shard", "2/2"});
  countInto("edited", Edited(1), {"--shard", "2/2"});
  EXPECT_EQ(out("backtrack merge one two"), "81\n");
  expectRefused("backtrack merge one edited", "the model has changed");
}

}  // namespace own_command_test
