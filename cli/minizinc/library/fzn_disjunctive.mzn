include "backtrack_schedules.mzn";

predicate fzn_disjunctive(array[int] of var int: start, array[int] of var int: duration) =
  backtrack_tasks_apart(array1d(start), array1d(duration), [true | s in start], false);
