#pragma once

#include <array>
#include <backtrack/problems/queens/rules.hpp>
#include <string_view>

#include "commands.hpp"

namespace backtrack::cli::detail {

using Columns = std::vector<int>;

inline constexpr std::array<std::string_view, 8> queensMethods{
    "brute", "board", "sets", "arrays", "bitset", "bitmask", "mirror", "fastest"};

/// A method's model, and the name and version of its tree.
struct QueensJob {
  Job job;
  std::string tree;
};

/// `print` is empty for a count.
QueensJob queensJob(std::string_view method, int n, const queens::Rules& rules,
                    const Printer<Columns>& print);

/// Does --compare, and gives the exit status.
int compareQueensMethods(Session& session, int n);

}  // namespace backtrack::cli::detail
