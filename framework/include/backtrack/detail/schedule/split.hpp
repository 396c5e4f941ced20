#pragma once

#include <algorithm>
#include <backtrack/path.hpp>
#include <cstddef>
#include <vector>

namespace backtrack::detail {

/// Cuts what is left of a task, which got as far as `position`, into pieces for other workers.
///
/// An ancestor's choices cannot be read from deeper down, so the cuts are blind: each is "this
/// ancestor's choices from index i on", and a piece may turn out empty. The pieces nearest to the
/// position are the smallest, which keeps the workers close together in the order of the solutions.
inline std::vector<Interval> split(const Interval& task, const Path& position) {
  constexpr std::size_t closeLevels = 6;
  constexpr std::size_t siblingPieces = 4;

  std::vector<Interval> pieces;
  Path from = position;
  const auto cutAt = [&](std::size_t level, std::uint64_t ahead) {
    Path cut(position.begin(), position.begin() + static_cast<std::ptrdiff_t>(level) + 1);
    cut.back() += ahead;
    if (from < cut && cut < task.to) pieces.push_back({std::exchange(from, cut), cut});
  };

  // What the task got through lies below this level, so subtrees there are of about a task's size.
  std::size_t level = sharedLength(position, task.from);
  while (level >= task.from.size() && level < position.size() && position[level] == 0) ++level;
  if (position.empty()) return {{from, task.to}};
  level = std::min(level, position.size() - 1);

  const auto began = level < task.from.size() ? task.from[level] : 0;
  const auto stride = std::max<std::uint64_t>(position[level] - began, 1);
  if (level + 1 < position.size()) cutAt(level + 1, 1);
  for (std::size_t piece = 0; piece < siblingPieces; ++piece) cutAt(level, 1 + piece * stride);

  // Further up, ever fewer levels get a cut, so that a deep path costs only a few pieces.
  for (std::size_t up = 1; up <= level; up = up < closeLevels ? up + 1 : 2 * up) {
    cutAt(level - up, 1);
  }
  pieces.push_back({from, task.to});
  return pieces;
}

}  // namespace backtrack::detail
