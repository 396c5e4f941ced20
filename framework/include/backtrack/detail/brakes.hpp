#pragma once

// A brake decides where the engine's loop pauses.

#include <backtrack/limits.hpp>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace backtrack::detail {

/// `depth` and `index` are those of the node that the tested choice leads to. When the search
/// pauses at a test, that test is not counted, and is made again when the search goes on.
template <class B>
concept Brake = requires(B& brake, std::size_t depth, std::uint64_t index, const Stats& stats) {
  { brake.mayEnter(depth, index, stats) } -> std::same_as<bool>;
  { brake.mayReject(depth, index) } -> std::same_as<bool>;
  { brake.mayPassSolution(stats) } -> std::same_as<bool>;
  { brake.mayCountBelow(depth) } -> std::same_as<bool>;
  { brake.mayPassCount(stats) } -> std::same_as<bool>;
};

/// Never pauses, and compiles to nothing.
struct NoBrake {
  static bool mayEnter(std::size_t /*depth*/, std::uint64_t /*index*/, const Stats& /*stats*/) {
    return true;
  }
  static bool mayReject(std::size_t /*depth*/, std::uint64_t /*index*/) { return true; }
  static bool mayPassSolution(const Stats& /*stats*/) { return true; }
  static bool mayCountBelow(std::size_t /*depth*/) { return true; }
  static bool mayPassCount(const Stats& /*stats*/) { return true; }

  static bool mayStart(const Stats& /*stats*/) { return true; }
  static bool stop(Status /*reason*/) { return false; }
  static Status status() { return Status::unfinished; }
};

/// Also pauses at every solution, so that the caller can read it.
template <Brake B>
struct AtEachSolution : B {
  using B::B;
  static bool mayPassSolution(const Stats& /*stats*/) { return false; }
  static bool mayCountBelow(std::size_t /*depth*/) { return false; }
};

}  // namespace backtrack::detail
