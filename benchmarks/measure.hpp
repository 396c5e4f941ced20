#pragma once

// Times one command, and reads its answer.

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace bench {

inline std::string readFile(const std::filesystem::path& path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  return (std::ostringstream() << file.rdbuf()).str();
}

/// Reduces a program's output to the answer, so that different programs can be compared.
using AnswerReader = std::function<std::string(const std::string&)>;

inline std::string lastWord(const std::string& output) {
  std::istringstream words(output);
  std::string last;
  for (std::string word; words >> word;) last = word;
  return last;
}

/// A letter for each puzzle. It also understands qqwing's sentences.
inline std::string verdicts(const std::string& output) {
  std::istringstream lines(output);
  std::string letters;
  for (std::string line; std::getline(lines, line);) {
    const auto says = [&](const char* words) { return line.find(words) != std::string::npos; };
    if (says("unique")) {
      letters += 'u';
    } else if (says("none") || says("no solution")) {
      letters += 'n';
    } else if (says("multiple") || says("solutions")) {
      letters += 'm';
    }
  }
  return letters;
}

inline std::string distinctLines(const std::string& output) {
  std::istringstream lines(output);
  std::set<std::string> distinct;
  for (std::string line; std::getline(lines, line);) distinct.insert(line);
  return std::to_string(distinct.size());
}

/// The number of queens in a list of columns, if they are a solution.
inline std::string peacefulQueens(const std::string& output) {
  std::istringstream words(output);
  std::set<std::pair<int, int>> lines;
  int rows = 0;
  int widest = -1;
  for (int column = 0; words >> column && column >= 0; ++rows) {
    lines.insert({{0, column}, {1, rows + column}, {2, rows - column}});
    widest = std::max(widest, column);
  }
  return std::ssize(lines) == 3L * rows && widest < rows ? std::to_string(rows) : "no solution";
}

struct Program {
  std::string command;
  AnswerReader read = lastWord;
};

struct Measurement {
  double seconds = 0;
  std::string answer;
  std::string nodes{};  // if the output starts with "nodes N"
};

/// Wall-clock time of the whole process, from its start, with its output going to a file.
inline Measurement measure(const Program& program) {
  std::filesystem::remove("output");
  const auto start = std::chrono::steady_clock::now();
  if (std::system((program.command + " >output").c_str()) != 0) {
    throw std::runtime_error("failed: " + program.command);
  }
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  const std::string output = readFile("output");
  return {time.count(), program.read(output),
          output.starts_with("nodes ") ? lastWord(output.substr(0, output.find('\n'))) : ""};
}

inline void expectAnswer(const Program& program, const Measurement& found,
                         const std::string& expected) {
  if (found.answer == expected && !expected.empty()) return;
  throw std::runtime_error(program.command + " answered '" + found.answer.substr(0, 40) +
                           "', not '" + expected.substr(0, 40) + "'");
}

}  // namespace bench
