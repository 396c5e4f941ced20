#pragma once

// Puzzles stated as variables and constraints, and the engine that searches them.

#include <backtrack/backtrack.hpp>
#include <backtrack/csp/constraints.hpp>
#include <backtrack/csp/edges.hpp>
#include <backtrack/csp/expression.hpp>
#include <backtrack/csp/graph.hpp>
#include <backtrack/csp/model.hpp>
#include <backtrack/csp/problem.hpp>
#include <backtrack/csp/propagator.hpp>
#include <backtrack/csp/puzzle.hpp>
#include <backtrack/csp/questions.hpp>
#include <backtrack/csp/rectangle.hpp>
#include <backtrack/csp/schedule.hpp>
#include <backtrack/csp/solve.hpp>
#include <backtrack/csp/solver.hpp>
#include <backtrack/csp/tabulate.hpp>
#include <backtrack/csp/walkthrough.hpp>
