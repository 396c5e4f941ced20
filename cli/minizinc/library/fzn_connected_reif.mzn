% This hides MiniZinc's own, so that the compiler reifies the body of fzn_connected.
