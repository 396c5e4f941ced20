% The shortest Golomb ruler with n marks.
include "all_different.mzn";
int: n;
array[1..n] of var 0..n * n: mark;
constraint mark[1] = 0 /\ forall(i in 2..n)(mark[i - 1] < mark[i]);
constraint all_different([mark[j] - mark[i] | i, j in 1..n where i < j]);
solve :: int_search(mark, input_order, indomain_min) minimize mark[n];
output ["length \(mark[n])\n"];
