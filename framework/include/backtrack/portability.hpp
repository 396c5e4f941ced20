#pragma once

// What differs between compilers and standard libraries.

#if __cplusplus < 202002L && (!defined(_MSVC_LANG) || _MSVC_LANG < 202002L)
// A missing file ends the compilation at once. After an #error, thousands of errors would follow.
#pragma GCC dependency "Backtrack needs C++20: compile with -std=c++20"
#error "Backtrack needs C++20: compile with -std=c++20"
#endif

#include <version>

// Without optimisation, forced inlining would only make the compiler slower.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define BACKTRACK_ALWAYS_INLINE [[gnu::always_inline]]
#define BACKTRACK_NEVER_INLINE [[gnu::noinline]]
#define BACKTRACK_COLD [[gnu::noinline, gnu::cold]]  // rarely run, so quickly compiled
#else
#define BACKTRACK_ALWAYS_INLINE
#define BACKTRACK_NEVER_INLINE
#define BACKTRACK_COLD
#endif

#ifdef __GNUC__
#define BACKTRACK_PREFETCH(address) __builtin_prefetch(address)
#else
#define BACKTRACK_PREFETCH(address) static_cast<void>(address)
#endif
