predicate backtrack_subcircuit(array[int] of var int: xs, int: first);
predicate backtrack_subcircuit_reif(array[int] of var int: xs, int: first, var bool: b);

predicate fzn_subcircuit(array[int] of var int: xs) =
  if length(xs) = 0 then true else backtrack_subcircuit(xs, min(index_set(xs))) endif;
