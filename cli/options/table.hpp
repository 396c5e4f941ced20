#pragma once

#include <backtrack/cli/detail/parameter.hpp>
#include <set>
#include <string>
#include <vector>

namespace backtrack::cli::detail {

struct Arguments {
  std::set<std::string> given;  // the names of the options
  std::vector<std::string> positional;
};

/// Stores each option's value. With --help or --version it stores nothing.
Arguments parseOptions(std::vector<std::string> words, const std::vector<Parameter>& own,
                       const std::vector<Parameter>& common);

std::string helpText(const CommandSpec& spec, const std::vector<Parameter>& common);

inline bool isPositional(const Parameter& parameter) {
  return parameter.kind == Parameter::Kind::argument || parameter.kind == Parameter::Kind::input;
}

}  // namespace backtrack::cli::detail
