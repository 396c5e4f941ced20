% MiniZinc's own would require every symbol to be in the alphabet, even where b is false.
predicate backtrack_regular_set_reif(array[int] of var int: xs, int: Q, set of int: S,
                                     array[int] of int: d, int: q0, set of int: F, var bool: b);

predicate fzn_regular_set_reif(array[int] of var int: xs, int: Q, set of int: S,
                               array[int, int] of int: d, int: q0, set of int: F, var bool: b) =
  backtrack_regular_set_reif(xs, Q, S, array1d(d), q0, F, b);
