% Here the nodes count from 0.
predicate backtrack_connected(array[int] of int: from, array[int] of int: to,
                              array[int] of var bool: ns, array[int] of var bool: es);
predicate backtrack_connected_reif(array[int] of int: from, array[int] of int: to,
                                   array[int] of var bool: ns, array[int] of var bool: es,
                                   var bool: b);

% In MiniZinc the empty subgraph is not connected.
predicate fzn_connected(array[int] of int: from, array[int] of int: to,
                        array[int] of var bool: ns, array[int] of var bool: es) =
  if length(ns) = 0 then false
  else let { int: first = min(index_set(ns)) } in
    exists(ns) /\ backtrack_connected([n - first | n in from], [n - first | n in to], ns, es)
  endif;
