#pragma once

// Runs the built programs as a user would, in a folder of their own.

#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#ifdef __APPLE__
extern "C" char** environ;
#endif

namespace support {

struct Ran {
  int status = 0;
  std::string out;
  std::string err;
};

inline std::vector<std::string> linesOf(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

class ShellTest : public testing::Test {
 protected:
  ShellTest() {
    std::string name = std::filesystem::temp_directory_path() / "backtrack-test-XXXXXX";
    folder = mkdtemp(name.data());
  }
  ~ShellTest() override { std::filesystem::remove_all(folder); }

  /// Starts a shell command, with the programs on its path and $SOURCE set to the repository.
  pid_t start(const std::string& command) const {
    std::string script = "cd '" + folder.string() +
                         "'; SOURCE='" SOURCE_DIR "'; PATH='" BINARY_DIR "/bin:" BINARY_DIR
                         "/examples':$PATH; exec </dev/null >.out 2>.err\n" +
                         command;
    std::string shell = "sh";
    std::string flag = "-c";
    std::array<char*, 4> arguments{shell.data(), flag.data(), script.data(), nullptr};
    pid_t process = 0;
    EXPECT_EQ(posix_spawnp(&process, "sh", nullptr, nullptr, arguments.data(), environ), 0);
    return process;
  }

  /// A process that a signal killed has a negative status.
  Ran finish(pid_t process) const {
    int status = 0;
    waitpid(process, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read(".out"),
            read(".err")};
  }

  Ran run(const std::string& command) const { return finish(start(command)); }

  /// The output of a command that must succeed.
  std::string out(const std::string& command) const {
    const Ran ran = run(command);
    EXPECT_EQ(ran.status, 0) << command << '\n' << ran.err;
    return ran.out;
  }

  void expectRefused(const std::string& command, const std::string& cause) const {
    SCOPED_TRACE(command);
    const Ran ran = run(command);
    EXPECT_EQ(ran.status, 2);
    EXPECT_EQ(ran.out, "");
    EXPECT_THAT(ran.err, testing::HasSubstr(cause));
    EXPECT_EQ(linesOf(ran.err).size(), 1U);
  }

  std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder / name).rdbuf();
    return text.str();
  }

  void write(const std::string& name, const std::string& text) const {
    std::ofstream(folder / name) << text;
  }

  /// Waits until a file holds something other than `before`; false if that takes a minute.
  bool awaitChange(const std::string& name, const std::string& before = "") const {
    for (int tries = 0; tries < 60'000 && read(name) == before; ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return read(name) != before;
  }

  std::filesystem::path folder;
};

}  // namespace support
