#pragma once

#include <backtrack/problems/exact_cover.hpp>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::commands {

/// Exact cover as --trace and --tree show it: with the options numbered from 1, as in the results.
class ShownCover : public ExactCover {
 public:
  explicit ShownCover(ExactCover model) : ExactCover(std::move(model)) {}

  const std::vector<std::size_t>& indices() const { return ExactCover::state(); }

  /// The numbers of the chosen options, ascending.
  std::vector<std::size_t> state() const;
  Remark describe(std::uint32_t option) const;
  /// Also points at the item that cannot be covered.
  Consequences consequences() const;
  /// Knuth's matrix, with a row for each option. A large instance lists only the chosen ones.
  Picture draw() const;

 private:
  bool fitsAMatrix() const;
};

/// A page must be UTF-8, so this spells any other byte of a name out, as in `caf\xE9`.
ExactCover withLegibleNames(const ExactCover& model);

}  // namespace backtrack::commands
