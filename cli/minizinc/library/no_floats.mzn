% Every built-in constraint on floats stops the compiler, which then shows the line of the model
% that needs it. In FlatZinc, only a name that MiniZinc has introduced would be left to show.
test backtrack_no_floats() =
  abort("Backtrack has no float variables. For integers, write div in place of /, or scale up.");

predicate float_abs(var float: x, var float: y) = backtrack_no_floats();
predicate float_acos(var float: x, var float: y) = backtrack_no_floats();
predicate float_acosh(var float: x, var float: y) = backtrack_no_floats();
predicate float_asin(var float: x, var float: y) = backtrack_no_floats();
predicate float_asinh(var float: x, var float: y) = backtrack_no_floats();
predicate float_atan(var float: x, var float: y) = backtrack_no_floats();
predicate float_atanh(var float: x, var float: y) = backtrack_no_floats();
predicate float_cos(var float: x, var float: y) = backtrack_no_floats();
predicate float_cosh(var float: x, var float: y) = backtrack_no_floats();
predicate float_exp(var float: x, var float: y) = backtrack_no_floats();
predicate float_ln(var float: x, var float: y) = backtrack_no_floats();
predicate float_log10(var float: x, var float: y) = backtrack_no_floats();
predicate float_log2(var float: x, var float: y) = backtrack_no_floats();
predicate float_sqrt(var float: x, var float: y) = backtrack_no_floats();
predicate float_pow(var float: x, var float: y, var float: z) = backtrack_no_floats();
predicate float_sin(var float: x, var float: y) = backtrack_no_floats();
predicate float_sinh(var float: x, var float: y) = backtrack_no_floats();
predicate float_tan(var float: x, var float: y) = backtrack_no_floats();
predicate float_tanh(var float: x, var float: y) = backtrack_no_floats();
predicate float_eq(var float: x, var float: y) = backtrack_no_floats();
predicate float_eq_reif(var float: x, var float: y, var bool: b) = backtrack_no_floats();
predicate float_le(var float: x, var float: y) = backtrack_no_floats();
predicate float_le_reif(var float: x, var float: y, var bool: b) = backtrack_no_floats();
predicate float_lt(var float: x, var float: y) = backtrack_no_floats();
predicate float_lt_reif(var float: x, var float: y, var bool: b) = backtrack_no_floats();
predicate float_ne(var float: x, var float: y) = backtrack_no_floats();
predicate float_ne_reif(var float: x, var float: y, var bool: b) = backtrack_no_floats();
predicate float_lin_eq(array[int] of float: as, array[int] of var float: xs, float: y) =
  backtrack_no_floats();
predicate float_lin_eq_reif(array[int] of float: as, array[int] of var float: xs, float: y,
                            var bool: b) =
  backtrack_no_floats();
predicate float_lin_le(array[int] of float: as, array[int] of var float: xs, float: y) =
  backtrack_no_floats();
predicate float_lin_le_reif(array[int] of float: as, array[int] of var float: xs, float: y,
                            var bool: b) =
  backtrack_no_floats();
predicate float_lin_lt(array[int] of float: as, array[int] of var float: xs, float: y) =
  backtrack_no_floats();
predicate float_lin_lt_reif(array[int] of float: as, array[int] of var float: xs, float: y,
                            var bool: b) =
  backtrack_no_floats();
predicate float_lin_ne(array[int] of float: as, array[int] of var float: xs, float: y) =
  backtrack_no_floats();
predicate float_lin_ne_reif(array[int] of float: as, array[int] of var float: xs, float: y,
                            var bool: b) =
  backtrack_no_floats();
predicate float_max(var float: x, var float: y, var float: z) = backtrack_no_floats();
predicate float_min(var float: x, var float: y, var float: z) = backtrack_no_floats();
predicate float_plus(var float: x, var float: y, var float: z) = backtrack_no_floats();
predicate float_div(var float: x, var float: y, var float: z) = backtrack_no_floats();
predicate float_times(var float: x, var float: y, var float: z) = backtrack_no_floats();
predicate int2float(var int: x, var float: y) = backtrack_no_floats();
predicate array_float_element(var int: idx, array[int] of float: xs, var float: y) =
  backtrack_no_floats();
predicate array_var_float_element(var int: idx, array[int] of var float: xs, var float: y) =
  backtrack_no_floats();
predicate array_float_maximum(var float: m, array[int] of var float: xs) = backtrack_no_floats();
predicate array_float_minimum(var float: m, array[int] of var float: xs) = backtrack_no_floats();
