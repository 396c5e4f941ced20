#pragma once

// Models for testing the engine, and a naive recursion to compare it with.

#include <backtrack/backtrack.hpp>
#include <cstdint>
#include <functional>
#include <ranges>
#include <vector>

namespace support {

using backtrack::Path;

/// A tree drawn from a seed, with rejections, failing applies and solutions at any depth. The state
/// is the path.
template <bool Extends>
struct RandomTree {
  static constexpr bool solutionsExtend = Extends;

  std::uint64_t seed = 0;
  std::size_t height = 6;
  Path path{};
  std::vector<std::uint64_t> hashes{seed};

  const Path& state() const { return path; }
  auto choices() const {
    const int width =
        path.size() < height ? static_cast<int>(hashes.back() % 5) + (path.size() < 3 ? 2 : 0) : 0;
    return std::views::iota(0, width);
  }
  bool isSafe(int choice) const { return hashOf(choice) / 5 % 4 != 0; }
  bool isSolution() const { return hashes.back() / 1000 % (path.size() < 3 ? 20 : 4) == 0; }

  bool apply(int choice) {
    hashes.push_back(hashOf(choice));
    path.push_back(choice);
    return hashes.back() / 100 % 10 != 0;
  }
  void undo(int /*choice*/) {
    hashes.pop_back();
    path.pop_back();
  }

  std::uint64_t hashOf(int choice) const {
    return backtrack::Random::derive(hashes.back(), choice);
  }
};

/// Every word of `length` digits below `width`; `onApply` lets a test watch or disturb the search.
struct Words {
  std::uint64_t width = 2;
  std::size_t length = 3;
  std::function<void(const Path&)> onApply{};
  Path word{};

  const Path& state() const { return word; }
  auto choices() const { return std::views::iota(std::uint64_t{0}, width); }
  bool isSafe(std::uint64_t /*digit*/) const { return true; }
  bool isSolution() const { return word.size() == length; }
  void apply(std::uint64_t digit) {
    word.push_back(digit);
    if (onApply) onApply(word);
  }
  void undo(std::uint64_t /*digit*/) { word.pop_back(); }
};

/// Far too large to finish, and without a solution.
struct Barren : Words {
  Barren() : Words{10, 30} {}
  bool isSolution() const { return false; }
  bool isSafe(std::uint64_t /*digit*/) const { return word.size() < length; }
};

template <class State>
struct Expected {
  std::vector<State> solutions;
  backtrack::Stats stats;
};

template <class P>
void recurse(P& model, Expected<backtrack::StateOf<P>>& found) {
  if (model.isSolution()) {
    found.solutions.push_back(model.state());
    ++found.stats.solutions;
    if (!backtrack::SolutionsExtend<P>) return;
  }
  for (const backtrack::ChoiceOf<P> choice : model.choices()) {
    ++found.stats.tests;
    if (!model.isSafe(choice)) continue;
    ++found.stats.nodes;
    if (backtrack::applyChoice(model, choice)) recurse(model, found);
    model.undo(choice);
  }
}

template <class P>
Expected<backtrack::StateOf<P>> byRecursion(P model) {
  Expected<backtrack::StateOf<P>> found{{}, {.nodes = 1}};
  recurse(model, found);
  return found;
}

template <class Range>
auto all(Range&& range) {
  std::vector<std::remove_cvref_t<decltype(*range.begin())>> elements;
  for (const auto& element : range) elements.push_back(element);
  return elements;
}

template <class T>
std::vector<T> sorted(std::vector<T> elements) {
  std::sort(elements.begin(), elements.end());
  return elements;
}

template <class T>
void append(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

/// The message of the exception that `action` throws; empty if it throws none.
template <class Action>
std::string errorOf(Action action) {
  try {
    action();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "";
}

}  // namespace support
