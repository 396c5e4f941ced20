include "backtrack_schedules.mzn";

predicate fzn_disjunctive_opt(array[int] of var opt int: start,
                              array[int] of var int: duration) =
  backtrack_tasks_apart(backtrack_starts(start), array1d(duration), [occurs(s) | s in start],
                        false);
