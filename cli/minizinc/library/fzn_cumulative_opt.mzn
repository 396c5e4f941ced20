include "backtrack_schedules.mzn";

predicate fzn_cumulative_opt(array[int] of var opt int: start, array[int] of var int: duration,
                             array[int] of var int: resource, var int: capacity) =
  backtrack_tasks_fit(backtrack_starts(start), array1d(duration), [occurs(s) | s in start],
                      array1d(resource), capacity);
