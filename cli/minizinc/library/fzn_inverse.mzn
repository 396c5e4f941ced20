% FlatZinc forgets where an array's indices start, so that is passed along.
predicate backtrack_inverse(array[int] of var int: f, int: f_first,
                            array[int] of var int: g, int: g_first);

predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  if length(f) = 0 \/ length(f) != length(invf) then length(f) = length(invf)
  else backtrack_inverse(f, min(index_set(f)), invf, min(index_set(invf))) endif;
