#pragma once

#include <array>
#include <backtrack/csp/core/atom.hpp>
#include <backtrack/csp/model.hpp>
#include <backtrack/limit_checker.hpp>
#include <memory>
#include <span>
#include <string>

namespace backtrack::csp::detail {

/// A model as a backtrack::Problem that fixes the variables in one narrow order. Its key is what
/// the constraints still ask.
class Sweep {
 public:
  /// If the checker says to stop, the order may be a poor one.
  Sweep(const Model& model, LimitChecker& checker);
  Sweep(const Sweep& other);
  Sweep(Sweep&& other) noexcept;
  Sweep& operator=(Sweep other) noexcept;
  ~Sweep();

  struct Branches {
    std::array<core::Atom, 2> atoms{};
    std::size_t count = 0;

    const core::Atom* begin() const { return atoms.data(); }
    const core::Atom* end() const { return atoms.data() + count; }
  };

  const Solution& state() const;
  Branches choices() const;
  bool isSafe(const core::Atom& /*choice*/) const { return true; }
  bool apply(const core::Atom& choice);
  void undo(const core::Atom& choice);
  bool isSolution() const;

  const std::string& key() const;

  /// The place in the order of the first open variable.
  std::size_t place() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace backtrack::csp::detail
