#pragma once

#include <backtrack/portability.hpp>
#include <charconv>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack {

/// Names a node: the position in `choices()` of each choice from the root, rejected ones counted.
/// The search visits nodes in the lexicographic order of their paths.
using Path = std::vector<std::uint64_t>;

/// A path that comes after every node.
inline Path endOfTree() { return {std::numeric_limits<std::uint64_t>::max()}; }

namespace detail {
/// The length of the longest path that both begin with.
inline std::size_t sharedLength(const Path& a, const Path& b) {
  std::size_t length = 0;
  while (length < a.size() && length < b.size() && a[length] == b[length]) ++length;
  return length;
}
}  // namespace detail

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

/// An interval as a token for a URL or a file, such as "1.3.0_end_3218426035": its two paths, and
/// a checksum of them (32-bit FNV-1a).
inline std::string toString(const Interval& interval) {
  std::string text;
  for (const Path* path : {&interval.from, &interval.to}) {
    const bool end = *path == endOfTree();
    for (std::size_t at = 0; at < path->size() && !end; ++at) {
      text.append(at > 0 ? "." : "").append(std::to_string((*path)[at]));
    }
    text += end ? "end_" : "_";
  }
  std::uint32_t checksum = 2166136261;
  for (const char symbol : text) checksum = (checksum ^ symbol) * 16777619;
  return text + std::to_string(checksum);
}

/// The interval that `toString` wrote. Any other text throws std::invalid_argument.
inline Interval parseInterval(std::string_view token) {
  Interval interval{{}, {}};
  std::string_view rest = token;
  for (Path* path : {&interval.from, &interval.to}) {
    const std::string_view field = rest.substr(0, rest.find('_'));
    const char* const end = field.data() + field.size();
    for (const char* at = field.data(); at != end; at += at != end ? 1 : 0) {
      at = std::from_chars(at, end, path->emplace_back()).ptr;
    }
    if (field == "end") *path = endOfTree();
    rest.remove_prefix(field.size() == rest.size() ? rest.size() : field.size() + 1);
  }
  if (toString(interval) != token) throw std::invalid_argument("the interval's text is damaged");
  return interval;
}

}  // namespace backtrack
