#pragma once

// A FlatZinc file as it was read, with its names resolved.

#include <backtrack/printing.hpp>
#include <cstdint>
#include <limits>
#include <memory>
#include <memory_resource>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace backtrack::flatzinc {

using printing::concat;

/// As a bound, this or its negation means that there is none.
inline constexpr std::int64_t infinity = std::numeric_limits<std::int64_t>::max();

class Error : public std::runtime_error {
 public:
  Error(std::size_t line, const std::string& cause)
      : std::runtime_error(concat("line ", line, ": ", cause)) {}
};

struct Term {
  enum class Kind : std::uint8_t { integer, variable, set, array, annotation, real, string };

  Kind kind = Kind::integer;
  bool isBoolean = false;
  std::int64_t value = 0;  ///< An integer, or a variable's place.
  /// An array's elements or an annotation's arguments. A set has the first and the last of each
  /// run.
  std::span<const Term> items{};
  std::string_view name{};  ///< Of an annotation, or of what stands in one.
};

inline bool isConstant(const Term& term) { return term.kind == Term::Kind::integer; }
inline bool isNumber(const Term& term) { return term.kind <= Term::Kind::variable; }

/// The elements of an array, or else the term itself.
inline std::span<const Term> scalarsOf(const Term& term) {
  return term.kind == Term::Kind::array ? term.items : std::span(&term, 1);
}

struct Variable {
  std::int64_t min = -infinity;
  std::int64_t max = infinity;
  std::span<const Term> runs{};  ///< As in a set; empty if it was declared without a domain.
  bool isIntroduced = false;
  std::size_t occurrences = 0;
};

struct Constraint {
  enum class Consistency : std::uint8_t { unstated, bounds, domain };

  std::string_view name;
  std::span<const Term> arguments;
  std::size_t line;
  Consistency consistency = Consistency::unstated;
};

struct Output {
  std::string_view name;
  Term value;
  std::span<const Term> indexSets{};  ///< Of an array.
};

struct FlatModel {
  enum class Goal { satisfy, minimize, maximize };

  std::vector<Variable> variables;
  std::vector<Constraint> constraints;
  std::vector<Output> outputs;
  Goal goal = Goal::satisfy;
  Term objective;
  std::vector<Term> annotations;  ///< Of the solve item.
  std::size_t solveLine = 0;
  /// Holds the terms.
  std::unique_ptr<std::pmr::monotonic_buffer_resource> memory =
      std::make_unique<std::pmr::monotonic_buffer_resource>();

  std::int64_t minOf(const Term& term) const {
    return term.kind == Term::Kind::variable ? variables[term.value].min : term.value;
  }
  std::int64_t maxOf(const Term& term) const {
    return term.kind == Term::Kind::variable ? variables[term.value].max : term.value;
  }
};

/// The model refers to the text, which must outlive it. Throws Error.
FlatModel read(std::string_view text);

/// Gives a bare `var int` the bounds that the constraints imply, where that is plain to see.
void inferBounds(FlatModel& model);

}  // namespace backtrack::flatzinc
