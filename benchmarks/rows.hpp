#pragma once

#include <map>
#include <string>
#include <vector>

#include "measure.hpp"

namespace bench {

/// One comparison. Its ratio is the peer's time over ours.
struct Row {
  std::string work;
  Program ours;
  std::string peerName;
  Program peer;
  std::string expected{};  // the published answer; without one, the two must agree
  bool weighed = false;    // its peak memory is measured too
  std::string group{};     // the rows of one group and one peer get a geometric mean
  double padding = 0;      // seconds added to both sides in that mean
};

/// One command at two sizes.
struct Growth {
  std::string work;
  std::vector<std::pair<Program, std::string>> sizes;  // each with its answer
};

struct Peer {
  std::string name;
  std::string command;  // with {} for the size or the file
};

struct Inputs {
  std::vector<std::filesystem::path> sudokuFiles;
  std::vector<std::filesystem::path> coverFiles;
  std::vector<std::filesystem::path> boardFiles;
  std::vector<std::filesystem::path> largeSudokuFiles;
  std::vector<std::filesystem::path> flatZincLists;
  std::vector<std::filesystem::path> pencilFiles;
  std::vector<std::filesystem::path> killerFiles;
  std::map<std::string, std::vector<Peer>> peers;  // by the kinds that --help lists
};

// These write the files that their commands need into the current folder.
std::vector<Row> makeRows(Inputs inputs);
std::vector<Growth> makeGrowths();

inline std::string writeFile(const std::string& name, const std::string& text,
                             std::size_t copies = 1) {
  std::ofstream file(name);
  for (; copies > 0; --copies) file << text;
  return name;
}

inline Program ours(const std::string& arguments, const AnswerReader& read = lastWord,
                    int threads = 1) {
  return {"backtrack " + arguments + " --threads " + std::to_string(threads), read};
}

inline Program theirs(const Peer& peer, const std::string& argument,
                      const AnswerReader& read = lastWord) {
  std::string command = peer.command;
  return {command.replace(command.find("{}"), 2, argument), read};
}

inline Program anyQueens(int n) {
  return {"backtrack queens " + std::to_string(n) + " --any --seed 1 --format line",
          peacefulQueens};
}

}  // namespace bench
