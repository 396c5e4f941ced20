% The globals on graphs, schedules and boxes, over an enum, and with sizes that may be 0.
include "globals.mzn";
enum Job = {Cut, Weld, Paint};
array[Job] of var -1..1: start;
array[Job] of var 0..2: span;
array[Job] of var opt 1..2: check;
array[Job] of var Job: next;
array[1..2] of var bool: linked;
constraint disjunctive_strict(start, span) /\ disjunctive(check, span) /\ sum(span) = 3;
constraint cumulative(start ++ [0], span ++ [2], [1, 2, 1, 1], 2);
constraint cumulative([s | s in check], [2, 1, 1], [1, 1, 2], 2);
constraint diffn([s | s in start], [0, 1, 0], [1, 1, 2], [d | d in span]) \/
           not diffn_nonstrict(span, start, span, span);
constraint subcircuit(next) /\ (next[Cut] = Cut <-> absent(check[Weld]));
constraint connected([1, 2], [2, 3], [d > 0 | d in span], linked);
solve satisfy;
