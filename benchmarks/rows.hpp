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
  std::map<std::string, std::vector<Peer>>
      peers;  // by kind: queens, sudoku, cover, colors, merging or constraints
};

// These write the files that their commands need into the current folder.
std::vector<Row> makeRows(Inputs inputs);
std::vector<Growth> makeGrowths();

inline Program anyQueens(int n) {
  return {"backtrack queens " + std::to_string(n) + " --any --seed 1 --format line",
          peacefulQueens};
}

}  // namespace bench
