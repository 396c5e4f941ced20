#pragma once

// The tools for looking at a search.

#include <backtrack/observers/dot.hpp>
#include <backtrack/observers/estimate.hpp>
#include <backtrack/observers/html.hpp>
#include <backtrack/observers/level_stats.hpp>
#include <backtrack/observers/svg.hpp>
#include <backtrack/observers/trace.hpp>
#include <backtrack/observers/tree_recorder.hpp>
