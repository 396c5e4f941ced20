#pragma once

#include <backtrack/detail/frame.hpp>
#include <backtrack/detail/limit_brake.hpp>
#include <backtrack/detail/options.hpp>
#include <concepts>
#include <cstdint>

namespace backtrack::detail {

template <class T>
concept TableOption = LimitOption<T> || OneOf<std::remove_cvref_t<T>, MemoryCap>;

/// Also stops once `bytes()`, with the engine's stack, passes the cap.
template <Problem P, std::invocable Bytes>
class MemoryBrake : public LimitBrake {
 public:
  MemoryBrake(const Limits& limits, MemoryCap cap, Bytes bytes)
      : LimitBrake(limits), cap_(cap), bytes_(bytes) {}

  bool mayEnter(std::size_t depth, std::uint64_t index, const Stats& stats) {
    if (bytes_() + depth * bytesPerLevel<P> > cap_.bytes) return stop(Status::memoryLimit);
    return LimitBrake::mayEnter(depth, index, stats);
  }
  static bool mayCountBelow(std::size_t /*depth*/) { return false; }

 private:
  MemoryCap cap_;
  Bytes bytes_;
};

}  // namespace backtrack::detail
