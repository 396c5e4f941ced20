#pragma once

#include <backtrack/stop.hpp>

#include "flags.hpp"
#include "instance.hpp"
#include "report.hpp"

namespace backtrack::flatzinc {

/// Searches as the flags ask, on all of their threads, and finishes the report.
[[noreturn]] void run(const Instance& instance, const Flags& flags, const StopToken& stop,
                      Report& report);

}  // namespace backtrack::flatzinc
