% Set variables become Booleans, one for each value that they may hold.
%
% This replaces MiniZinc's file of the same name, by Guido Tack and Gleb Belov, and takes from it
% the way to print a set through a reverse map. Theirs declares half-reified forms, which
% redefinitions.mzn explains that we must not have.

function var set of int: backtrack_set_of(array[int] of var bool: bits) :: output_only;
function set of int: backtrack_set_of(array[int] of bool: bits) :: promise_total =
  {i | i in index_set(bits) where bits[i]};

function set of int: backtrack_span(set of int: values) =
  if card(values) = 0 then 1..0 else min(values)..max(values) endif;

function var bool: backtrack_bit(var set of int: s, int: i) :: promise_total =
  let { var bool: bit } in bit;

% The compiler remembers the result of each call, so a set has the same bits wherever it is used.
function array[int] of var bool: backtrack_bits(var set of int: s) :: promise_total =
  let { set of int: span = backtrack_span(ub(s)) } in
  if is_fixed(s) then array1d(span, [i in fix(s) | i in span])
  else let {
    array[int] of var bool: bits =
      array1d(span, [if i in ub(s) then backtrack_bit(s, i) else false endif | i in span]);
    constraint (s = backtrack_set_of(bits)) :: is_reverse_map;
  } in bits endif;

predicate mzn_reverse_map_var(var set of int: x) =
  let { array[int] of var bool: bits = backtrack_bits(x) } in true;

function set of int: backtrack_values(var set of int: s) = index_set(backtrack_bits(s));
function set of int: backtrack_values(var set of int: s, var set of int: t) =
  backtrack_values(s) union backtrack_values(t);

function var bool: backtrack_has(var set of int: s, int: i) =
  let { array[int] of var bool: bits = backtrack_bits(s) } in
  if i in index_set(bits) then bits[i] else false endif;

% Comparisons.

predicate backtrack_same(var set of int: s, var set of int: t) =
  forall(i in backtrack_values(s, t))(backtrack_has(s, i) = backtrack_has(t, i));

predicate backtrack_within(var set of int: s, var set of int: t) =
  forall(i in backtrack_values(s))(backtrack_has(s, i) -> backtrack_has(t, i));

% Sets are ordered as their sorted lists are. So where they first differ, the one that has the value
% comes first, unless the other has ended.
function var bool: backtrack_before(var set of int: s, var set of int: t) :: promise_total =
  let {
    array[int] of int: values = [i | i in backtrack_values(s, t)];
    int: n = length(values);
    % Each of these is about the values from the k-th on.
    array[1..n + 1] of var bool: s_goes_on;
    array[1..n + 1] of var bool: t_goes_on;
    array[1..n + 1] of var bool: before;
    constraint not s_goes_on[n + 1] /\ not t_goes_on[n + 1] /\ not before[n + 1];
    constraint forall(k in 1..n)(
      let {
        var bool: in_s = backtrack_has(s, values[k]);
        var bool: in_t = backtrack_has(t, values[k]);
      } in s_goes_on[k] = (in_s \/ s_goes_on[k + 1]) /\
           t_goes_on[k] = (in_t \/ t_goes_on[k + 1]) /\
           before[k] = ((in_s = in_t /\ before[k + 1]) \/
                        (in_s /\ not in_t /\ t_goes_on[k + 1]) \/
                        (in_t /\ not s_goes_on[k])));
  } in before[1];

test backtrack_is_bounded(var set of int: s) = if is_fixed(s) then true else has_ub_set(s) endif;

% A set without bounds takes them from the first that it is said to equal.
predicate set_eq(var set of int: s, var set of int: t) =
  if backtrack_is_bounded(s) /\ backtrack_is_bounded(t) then backtrack_same(s, t)
  elseif backtrack_is_bounded(s) then let { constraint t subset ub(s) } in backtrack_same(s, t)
  elseif backtrack_is_bounded(t) then set_eq(t, s)
  else abort("a set variable needs bounds, as in var set of 1..9") endif;
predicate set_ne(var set of int: s, var set of int: t) = not backtrack_same(s, t);
predicate set_lt(var set of int: s, var set of int: t) = backtrack_before(s, t);
predicate set_le(var set of int: s, var set of int: t) = not backtrack_before(t, s);
predicate set_subset(var set of int: s, var set of int: t) = backtrack_within(s, t);
predicate set_superset(var set of int: s, var set of int: t) = backtrack_within(t, s);

predicate set_eq_reif(var set of int: s, var set of int: t, var bool: b) =
  b <-> backtrack_same(s, t);
predicate set_ne_reif(var set of int: s, var set of int: t, var bool: b) =
  b <-> not backtrack_same(s, t);
predicate set_lt_reif(var set of int: s, var set of int: t, var bool: b) =
  b <-> backtrack_before(s, t);
predicate set_le_reif(var set of int: s, var set of int: t, var bool: b) =
  b <-> not backtrack_before(t, s);
predicate set_subset_reif(var set of int: s, var set of int: t, var bool: b) =
  b <-> backtrack_within(s, t);
predicate set_superset_reif(var set of int: s, var set of int: t, var bool: b) =
  b <-> backtrack_within(t, s);

% Members.

predicate backtrack_member(var int: x, var set of int: s) =
  if is_fixed(x) then backtrack_has(s, fix(x))
  elseif card(backtrack_values(s)) = 0 then false
  else backtrack_bits(s)[x] endif;

predicate set_in(var int: x, var set of int: s) = backtrack_member(x, s);
predicate set_in_reif(var int: x, var set of int: s, var bool: b) = b <-> backtrack_member(x, s);

predicate set_card(var set of int: s, var int: x) = x = sum(backtrack_bits(s));

% Operations.

function var set of int: set_union(var set of int: s, var set of int: t) :: promise_total =
  let {
    var set of ub(s) union ub(t): r;
    constraint forall(i in backtrack_values(r))(
      backtrack_has(r, i) = (backtrack_has(s, i) \/ backtrack_has(t, i)));
  } in r;

function var set of int: set_intersect(var set of int: s, var set of int: t) :: promise_total =
  let {
    var set of ub(s) intersect ub(t): r;
    constraint forall(i in backtrack_values(r))(
      backtrack_has(r, i) = (backtrack_has(s, i) /\ backtrack_has(t, i)));
  } in r;

function var set of int: set_diff(var set of int: s, var set of int: t) :: promise_total =
  let {
    var set of ub(s): r;
    constraint forall(i in backtrack_values(r))(
      backtrack_has(r, i) = (backtrack_has(s, i) /\ not backtrack_has(t, i)));
  } in r;

function var set of int: set_symdiff(var set of int: s, var set of int: t) :: promise_total =
  let {
    var set of ub(s) union ub(t): r;
    constraint forall(i in backtrack_values(r))(
      backtrack_has(r, i) = (backtrack_has(s, i) xor backtrack_has(t, i)));
  } in r;

predicate backtrack_set_element(var int: idx, array[int] of var set of int: xs, var set of int: y) =
  idx in index_set(xs) /\
  forall(i in array_union([backtrack_values(x) | x in xs ++ [y]]))(
    backtrack_has(y, i) = [backtrack_has(x, i) | x in xs][idx]);

predicate array_set_element(var int: idx, array[int] of set of int: xs, var set of int: y) =
  backtrack_set_element(idx, xs, y);
predicate array_var_set_element(var int: idx, array[int] of var set of int: xs, var set of int: y) =
  backtrack_set_element(idx, xs, y);

% Search. To try a set's least value is to try true for its first open bit.

annotation set_search(array[int] of var set of int: x, ann: select, ann: choice, ann: explore) =
  seq_search([bool_search(backtrack_bits(s), select,
                          if choice = indomain_min then indomain_max
                          elseif choice = indomain_max then indomain_min
                          else choice endif, explore) | s in x]);
annotation set_search(array[$X] of var set of int: x, ann: select, ann: choice, ann: explore) =
  set_search(array1d(x), select, choice, explore);

annotation warm_start(array[int] of var set of int: x, array[int] of set of int: v) =
  let {
    array[int] of var set of int: sets = array1d(x);
    array[int] of set of int: values = array1d(v);
  } in
  warm_start_array([warm_start(array1d(backtrack_bits(sets[k])),
                               [i in values[k] | i in backtrack_values(sets[k])])
                    | k in 1..min(length(x), length(v))]);
