#pragma once

#include <backtrack/cli/detail/parameter.hpp>
#include <set>

namespace backtrack::cli::detail {

/// A command's own options and the common ones, and which of them were given.
class OptionTable {
 public:
  /// The common options store into `options`.
  OptionTable(const CommandSpec& spec, CommonOptions& options);

  /// Stores each option's value, and gives the positional arguments. With --help or --version it
  /// stores nothing.
  std::vector<std::string> parse(const std::vector<std::string>& words);
  bool given(const std::string& name) const { return given_.contains(name); }
  std::string help() const;
  /// The given options that change the search: the program's own, the limits and the seed.
  const std::vector<std::string>& searchWords() const { return searchWords_; }

  /// Refuses the given options that cannot go together, or that the command does not offer.
  void refuseConflicts() const;
  /// Refuses the given options that none of `uses` honours: they "cannot be used with `what`".
  void refuseAllBut(Uses uses, const std::string& what) const;

 private:
  bool offers(const Parameter& row) const;
  bool asksFor(const std::string& name) const;

  const CommandSpec& spec_;
  const CommonOptions& options_;
  std::vector<Parameter> rows_;
  std::set<std::string> given_;
  std::vector<std::string> searchWords_;
};

inline bool isPositional(const Parameter& parameter) {
  return parameter.kind == Parameter::Kind::argument || parameter.kind == Parameter::Kind::input;
}

}  // namespace backtrack::cli::detail
