include "backtrack_schedules.mzn";

predicate fzn_cumulative(array[int] of var int: start, array[int] of var int: duration,
                         array[int] of var int: resource, var int: capacity) =
  backtrack_tasks_fit(array1d(start), array1d(duration), [true | s in start], array1d(resource),
                      capacity);
