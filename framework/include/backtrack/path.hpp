#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace backtrack {

/// Names a node: the position in `choices()` of each choice from the root, rejected ones counted.
/// The search visits nodes in the lexicographic order of their paths.
using Path = std::vector<std::uint64_t>;

/// A path that comes after every node.
inline Path endOfTree() { return {std::numeric_limits<std::uint64_t>::max()}; }

/// The nodes whose paths lie in [from, to). The bounds need not be nodes themselves.
struct Interval {
  Path from{};
  Path to = endOfTree();

  bool empty() const { return from >= to; }
  bool operator==(const Interval&) const = default;
};

/// A path as "[1, 3, 0]".
inline std::string toString(const Path& path) {
  std::string text = "[";
  for (const auto index : path)
    text.append(text.size() > 1 ? ", " : "").append(std::to_string(index));
  return text + "]";
}

}  // namespace backtrack
