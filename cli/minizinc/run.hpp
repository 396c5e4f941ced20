#pragma once

#include <stop_token>

#include "flags.hpp"
#include "instance.hpp"
#include "report.hpp"

namespace backtrack::flatzinc {

/// Searches as the flags ask, on all of their threads, and finishes the report.
[[noreturn]] void run(const Instance& instance, const Flags& flags, const std::stop_token& stop,
                      Report& report);

}  // namespace backtrack::flatzinc
