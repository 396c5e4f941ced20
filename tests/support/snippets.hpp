#pragma once

// Runs the snippets that docs/extract_snippets.cmake takes from the documentation.

#include <gtest/gtest.h>

#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace support {

inline void expectPrints(void (*snippet)(), const std::string& expected) {
  testing::internal::CaptureStdout();
  snippet();
  std::cout.flush();
  EXPECT_EQ(testing::internal::GetCapturedStdout(), expected);
}

/// The transcript has lines like "$ program 7 --count", each followed by its output.
inline void expectPrints(int (*program)(int, char**), const std::string& transcript) {
  std::string replayed;
  std::istringstream lines(transcript);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("$ ")) continue;
    std::istringstream command(line.substr(2));
    std::vector<std::string> words(std::istream_iterator<std::string>(command), {});
    std::vector<char*> arguments;
    arguments.reserve(words.size());
    for (auto& word : words) arguments.push_back(word.data());
    testing::internal::CaptureStdout();
    program(static_cast<int>(arguments.size()), arguments.data());
    replayed += line + '\n' + testing::internal::GetCapturedStdout();
  }
  EXPECT_EQ(replayed, transcript);
}

}  // namespace support
