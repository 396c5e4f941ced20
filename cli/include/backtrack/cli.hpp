#pragma once

// The driver, which gives any model a full command line. Link backtrack::cli.

#include <backtrack/backtrack.hpp>
#include <backtrack/cli/checkpoint.hpp>
#include <backtrack/cli/command.hpp>
#include <backtrack/cli/run.hpp>
