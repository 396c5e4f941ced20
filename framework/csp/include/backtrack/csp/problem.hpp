#pragma once

#include <array>
#include <backtrack/csp/domain.hpp>
#include <backtrack/csp/solution.hpp>
#include <backtrack/csp/strategy.hpp>
#include <backtrack/picture.hpp>
#include <cstdint>
#include <memory>

namespace backtrack::csp {
namespace detail {

struct Statement;
struct PlainSearch;

}  // namespace detail

/// A model's constraints as a backtrack::Problem: each choice narrows one variable, and
/// propagation draws the consequences. It owns all that it needs.
class Problem {
 public:
  using Choice = Fact;

  /// A decision and its negation, or nothing at a leaf.
  struct Branches {
    std::array<Fact, 2> facts{};
    std::size_t count = 0;

    const Fact* begin() const { return facts.data(); }
    const Fact* end() const { return facts.data() + count; }
  };

  Problem(const Problem& other);
  Problem(Problem&& other) noexcept;
  Problem& operator=(Problem other) noexcept;
  ~Problem();

  /// Before a solution is reached, an open variable shows its least value.
  const Solution& state() const;
  Branches choices() const;
  bool isSafe(const Choice& /*choice*/) const { return true; }
  bool apply(const Choice& choice);
  void undo(const Choice& choice);
  bool isSolution() const;

  /// Throws std::invalid_argument for a variable of another model.
  Domain domain(const Var& variable) const;

  /// A digest of the variables, the constraints and the strategy, which a checkpoint holds.
  std::uint64_t treeDigest() const;

  Remark describe(const Choice& choice) const;
  Consequences consequences() const;
  Picture draw() const;

 private:
  friend class Model;
  Problem(const detail::Statement& statement, const Strategy& strategy);

  std::unique_ptr<detail::PlainSearch> search_;
};

}  // namespace backtrack::csp
