% Each global that the library maps, with indices that do not start at 1, and some that it does not.
include "globals.mzn";
array[3..8] of var 3..8: next;
array[3..8] of var 3..8: previous;
array[0..2] of var bool: flags;
var set of 1..3: chosen;
var 0..6: fives;
constraint circuit(next) /\ inverse(next, previous) /\ all_different(previous) :: domain;
constraint table([next[3], next[4]], [| 4, 5 | 5, 3 | 8, 6 | 6, 7 | 7, 8 |]);
constraint table(array1d(flags), [| true, false, true | false, false, true | false, true, false |]);
constraint regular([1 + (next[i] > 5) | i in 3..8], 3, 2, [| 1, 2 | 1, 3 | 1, 0 |], 1, {1, 2});
constraint count([next[5], previous[5], next[6] - 1], 6, fives);
constraint flags[0] -> all_different([next[5] mod 3, next[6] mod 3]);
constraint card(chosen) = 1 + fives /\ (flags[1] <-> 2 in chosen) /\ max(next[5..7]) > 6;
constraint lex_less(next[3..5], previous[3..5]) \/ flags[2];
solve satisfy;
