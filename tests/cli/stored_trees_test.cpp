// Users keep such files. If one stops opening, mend the program and not the file.

#include "support/shell.hpp"

namespace stored_trees_test {

using namespace support;
using StoredTrees = ShellTest;

TEST_F(StoredTrees, TheCheckpointsOfRelease020ResumeToItsTotals) {
  const auto cases = linesOf(out("grep -v '^#' $SOURCE/tests/cli/checkpoints/commands-0.2.0.txt"));
  ASSERT_EQ(cases.size(), 31U);
  out("cp $SOURCE/tests/cli/checkpoints/*.json .");
  for (const auto& line : cases) {
    SCOPED_TRACE(line);
    std::istringstream words(line);
    std::string file;
    std::string total;
    std::string command;
    std::getline(words >> file >> total, command);
    ASSERT_THAT(read(file), testing::HasSubstr("\"from\":["));

    const std::string whole = out(command);
    const std::string rest = out(command.append(" --checkpoint ").append(file));
    EXPECT_TRUE(!rest.empty() && whole.ends_with(rest));
    EXPECT_EQ(out("backtrack merge " + file), total + "\n");
  }
}

}  // namespace stored_trees_test
