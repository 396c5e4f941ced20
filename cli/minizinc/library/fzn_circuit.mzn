predicate backtrack_circuit(array[int] of var int: xs, int: first);

% In MiniZinc no node follows itself, not even a single one.
predicate fzn_circuit(array[int] of var int: xs) =
  if length(xs) < 2 then length(xs) = 0 else backtrack_circuit(xs, min(index_set(xs))) endif;
