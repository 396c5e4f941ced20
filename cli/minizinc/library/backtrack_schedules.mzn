% What the forms of disjunctive, cumulative and diffn share.
%
% Our propagators take sizes of up to 10^12. With larger ones, or unbounded ones, an end may pass
% 64 bits, so those are left to sums over pairs, which are exact. Neither way depends on the horizon.

predicate backtrack_no_overlap(array[int] of var int: s, array[int] of var int: d,
                               array[int] of var bool: present);
predicate backtrack_no_overlap_reif(array[int] of var int: s, array[int] of var int: d,
                                    array[int] of var bool: present, var bool: b);
predicate backtrack_cumulative(array[int] of var int: s, array[int] of var int: d,
                               array[int] of var bool: present, array[int] of var int: r,
                               var int: capacity);
predicate backtrack_cumulative_reif(array[int] of var int: s, array[int] of var int: d,
                                    array[int] of var bool: present, array[int] of var int: r,
                                    var int: capacity, var bool: b);
predicate backtrack_diffn(array[int] of var int: x, array[int] of var int: y,
                          array[int] of var int: dx, array[int] of var int: dy);
predicate backtrack_diffn_reif(array[int] of var int: x, array[int] of var int: y,
                               array[int] of var int: dx, array[int] of var int: dy, var bool: b);

test backtrack_are_small(array[int] of var int: xs) =
  forall(x in xs)(if has_bounds(x) then max(-lb(x), ub(x)) <= 1000000000000 else false endif);

% MiniZinc refuses to deopt a start that it knows to be absent.
function array[int] of var int: backtrack_starts(array[int] of var opt int: start) =
  [if ub(bool2int(occurs(s))) = 0 then 0 else deopt(s) endif | s in start];

% Each array of the predicates below counts from 1.

% In the strict form a task of length 0 may not lie inside another. Our propagator lets it.
predicate backtrack_tasks_apart(array[int] of var int: s, array[int] of var int: d,
                                array[int] of var bool: present, bool: is_strict) =
  let {
    bool: is_native = backtrack_are_small(d);
    array[int] of bool: needs_pairs =
      [if is_native then is_strict /\ lb(span) <= 0 else true endif | span in d];
  } in
  forall(span in d)(span >= 0) /\
  if is_native then backtrack_no_overlap(s, d, present) else true endif /\
  forall(i in index_set(s) where needs_pairs[i],
         j in index_set(s) where i < j \/ not needs_pairs[j])(
    not present[i] \/ not present[j] \/ s[i] + d[i] <= s[j] \/ s[j] + d[j] <= s[i] \/
    if is_strict then false else d[i] = 0 \/ d[j] = 0 endif);

% The load is at its highest when some task starts.
predicate backtrack_tasks_fit(array[int] of var int: s, array[int] of var int: d,
                              array[int] of var bool: present, array[int] of var int: r,
                              var int: capacity) =
  if backtrack_are_small(d ++ r) then backtrack_cumulative(s, d, present, r, capacity)
  else forall(time in s)(
    sum(i in index_set(s))((present[i] /\ s[i] <= time /\ time < s[i] + d[i]) * r[i]) <= capacity)
  endif;

% In the strict form a box with no area may not lie inside another. MiniZinc lets a side be negative.
predicate backtrack_boxes_apart(array[int] of var int: x, array[int] of var int: y,
                                array[int] of var int: dx, array[int] of var int: dy,
                                bool: is_strict) =
  let {
    bool: is_native = if backtrack_are_small(x ++ y ++ dx ++ dy)
                      then forall(side in dx ++ dy)(lb(side) >= 0) else false endif;
    array[int] of bool: needs_pairs =
      [if is_native then is_strict /\ min(lb(dx[i]), lb(dy[i])) = 0 else true endif
       | i in index_set(x)];
  } in
  if is_native then backtrack_diffn(x, y, dx, dy) else true endif /\
  forall(i in index_set(x) where needs_pairs[i],
         j in index_set(x) where i < j \/ not needs_pairs[j])(
    x[i] + dx[i] <= x[j] \/ x[j] + dx[j] <= x[i] \/ y[i] + dy[i] <= y[j] \/ y[j] + dy[j] <= y[i] \/
    if is_strict then false else dx[i] = 0 \/ dy[i] = 0 \/ dx[j] = 0 \/ dy[j] = 0 endif);
