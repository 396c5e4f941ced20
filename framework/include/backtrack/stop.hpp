#pragma once

// Requests to stop. These are the standard library's types where it has them. The libc++ of LLVM 16
// and of many Macs has none, and gets stand-ins with the same members.

#include <backtrack/portability.hpp>

#ifdef __cpp_lib_jthread
#include <stop_token>
#include <thread>
#else
#include <backtrack/detail/stop_stand_ins.hpp>
#endif

namespace backtrack {

#ifdef __cpp_lib_jthread
using StopToken = std::stop_token;
using StopSource = std::stop_source;
template <class Callback>
using StopCallback = std::stop_callback<Callback>;
using JoiningThread = std::jthread;
#else
using detail::stand_ins::JoiningThread;
using detail::stand_ins::StopCallback;
using detail::stand_ins::StopSource;
using detail::stand_ins::StopToken;
#endif

}  // namespace backtrack
