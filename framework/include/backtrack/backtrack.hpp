#pragma once

// The engine and its adaptors. The tools for looking at a search are in <backtrack/observers.hpp>.

#include <backtrack/adaptor.hpp>
#include <backtrack/adaptors/batched.hpp>
#include <backtrack/adaptors/checked.hpp>
#include <backtrack/adaptors/copied.hpp>
#include <backtrack/adaptors/depth_limited.hpp>
#include <backtrack/adaptors/ordered.hpp>
#include <backtrack/adaptors/shuffled.hpp>
#include <backtrack/adaptors/skip_seen.hpp>
#include <backtrack/any_solutions.hpp>
#include <backtrack/count.hpp>
#include <backtrack/deepening.hpp>
#include <backtrack/first.hpp>
#include <backtrack/for_each.hpp>
#include <backtrack/hooks.hpp>
#include <backtrack/optimize.hpp>
#include <backtrack/random.hpp>
#include <backtrack/restarts.hpp>
#include <backtrack/set_bits.hpp>
#include <backtrack/shortest.hpp>
#include <backtrack/solutions.hpp>
#include <backtrack/tabulate.hpp>
#include <backtrack/trail.hpp>
#include <range/v3/view/take.hpp>
