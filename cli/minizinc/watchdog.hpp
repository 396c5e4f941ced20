#pragma once

#include <backtrack/stop.hpp>
#include <chrono>
#include <optional>

#include "report.hpp"

namespace backtrack::flatzinc {

/// Ends the process at the time limit or at a signal, whatever its other threads are doing.
///
/// The token asks the searches to stop. Reading and translating cannot, so a moment later the
/// watchdog finishes the report itself. If nobody reads the output, it gives that up too.
StopToken startWatchdog(Report& report, std::optional<std::chrono::milliseconds> timeLimit);

}  // namespace backtrack::flatzinc
