predicate backtrack_circuit_reif(array[int] of var int: xs, int: first, var bool: b);

predicate fzn_circuit_reif(array[int] of var int: xs, var bool: b) =
  if length(xs) < 2 then b = (length(xs) = 0)
  else backtrack_circuit_reif(xs, min(index_set(xs)), b) endif;
