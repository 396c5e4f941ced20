% Set variables become arrays of Booleans.
include "nosets.mzn";
include "no_floats.mzn";

% MiniZinc has no decomposition for this, and needs it to reify iffall.
predicate array_bool_xor_reif(array[int] of var bool: xs, var bool: b);

% MiniZinc declares only the form with two arguments. This one is Gecode's, with a first solution.
annotation relax_and_reconstruct(array[int] of var int: x, int: p, array[int] of int: initial);

% The solver takes the half-reified forms too, such as int_le_imp. They are not declared, since
% MiniZinc 2.6 and 2.10 then use them where a condition may need to be false. For example,
% (a < b) * (c - 1) >= 0 would hold with a < b and c = 0.
