#pragma once

// What differs between compilers and standard libraries.

#if __cplusplus < 202002L && (!defined(_MSVC_LANG) || _MSVC_LANG < 202002L)
// A missing file ends the compilation at once. After an #error, thousands of errors would follow.
#pragma GCC dependency "Backtrack needs C++20: compile with -std=c++20"
#error "Backtrack needs C++20: compile with -std=c++20"
#endif

#include <version>

#ifdef __cpp_lib_jthread
#include <stop_token>
#endif

// Without optimisation, forced inlining would only make the compiler slower.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define BACKTRACK_ALWAYS_INLINE [[gnu::always_inline]]
#define BACKTRACK_NEVER_INLINE [[gnu::noinline]]
#else
#define BACKTRACK_ALWAYS_INLINE
#define BACKTRACK_NEVER_INLINE
#endif

namespace backtrack::detail {

#ifdef __cpp_lib_jthread
using StopToken = std::stop_token;
using StopSource = std::stop_source;
template <class Callback>
using StopCallback = std::stop_callback<Callback>;
#else
// This library has no <stop_token>, so nothing can ask for a stop.
struct StopToken {
  static bool stop_requested() { return false; }
  static bool stop_possible() { return false; }
  bool operator==(const StopToken&) const = default;
};
struct StopSource {
  static void request_stop() {}
  static bool stop_requested() { return false; }
  static StopToken get_token() { return {}; }
};
template <class Callback>
struct StopCallback {
  StopCallback(StopToken /*token*/, Callback /*callback*/) {}
};
#endif

}  // namespace backtrack::detail
