predicate backtrack_circuit(array[int] of var int: x, int: first);

% In MiniZinc no node follows itself, not even a single one.
predicate fzn_circuit(array[int] of var int: x) =
  if length(x) < 2 then length(x) = 0 else backtrack_circuit(x, min(index_set(x))) endif;
