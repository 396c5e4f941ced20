include "backtrack_schedules.mzn";

predicate fzn_diffn(array[int] of var int: x, array[int] of var int: y,
                    array[int] of var int: dx, array[int] of var int: dy) =
  backtrack_boxes_apart(array1d(x), array1d(y), array1d(dx), array1d(dy), true);
