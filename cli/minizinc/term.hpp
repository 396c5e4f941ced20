#pragma once

// The parts of a FlatZinc item, with its names resolved.

#include <backtrack/printing.hpp>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace backtrack::flatzinc {

using printing::concat;

/// As a bound, this or its negation means that there is none.
inline constexpr std::int64_t infinity = std::numeric_limits<std::int64_t>::max();

/// No variable goes beyond this, in size. It leaves the solver room for `i - 1`.
inline constexpr std::int64_t edge = 9'000'000'000'000'000'000;
/// A value beyond this is near the edge.
inline constexpr std::int64_t nearEdge = edge - edge / 1000;

class Error : public std::runtime_error {
 public:
  Error(std::size_t line, const std::string& cause)
      : std::runtime_error(concat("line ", line, ": ", cause)) {}
};

/// It takes 16 bytes, since a file may be little else than long arrays of these.
struct Term {
  enum class Kind : std::uint8_t { integer, variable, set, array, real, string };

  static Term of(std::int64_t value, Kind kind = Kind::integer, bool isBoolean = false) {
    return {kind, isBoolean, 0, {value}};
  }
  static Term of(std::span<const Term> items, Kind kind) {
    return {kind, false, static_cast<std::uint32_t>(items.size()), {.first = items.data()}};
  }

  /// An array's elements. A set has the first and the last of each run.
  std::span<const Term> items() const { return {size == 0 ? nullptr : first, size}; }

  Kind kind = Kind::integer;
  bool isBoolean = false;
  std::uint32_t size = 0;
  union {
    std::int64_t value = 0;  ///< An integer, or a variable's place.
    const Term* first;
  };
};

inline bool isConstant(const Term& term) { return term.kind == Term::Kind::integer; }
inline bool isVariable(const Term& term) { return term.kind == Term::Kind::variable; }
inline bool isNumber(const Term& term) { return isConstant(term) || isVariable(term); }

/// The elements of an array, or else the term itself.
inline std::span<const Term> scalarsOf(const Term& term) {
  return term.kind == Term::Kind::array ? term.items() : std::span(&term, 1);
}

/// An annotation, or what stands in one.
struct Annotation {
  std::string_view name{};
  /// A variable may be called `first_fail`, so a name can have a value too. Only its place says
  /// which is meant.
  std::optional<Term> value{};
  std::vector<Annotation> parts{};  ///< Its arguments, or the elements of a list.
  bool isList = false;

  /// The values in a list, or in the array that it names. Nothing, if it is neither.
  std::optional<std::vector<Term>> elements() const {
    // In an annotation, MiniZinc keeps the indices of an array that does not count from 1.
    if (name == "array1d" && parts.size() == 2) return parts[1].elements();
    if (value && value->kind == Term::Kind::array)
      return std::vector(value->items().begin(), value->items().end());
    if (!isList) return std::nullopt;
    std::vector<Term> values;
    for (const Annotation& part : parts) {
      if (!part.value) return std::nullopt;
      values.push_back(*part.value);
    }
    return values;
  }
};

struct Constraint {
  enum class Consistency : std::uint8_t { unstated, bounds, domain };

  std::string_view name;
  std::span<const Term> arguments;
  std::size_t line;
  Consistency consistency = Consistency::unstated;
};

enum class Goal { satisfy, minimize, maximize };

struct SolveItem {
  Goal goal = Goal::satisfy;
  Term objective{};
  std::span<const Annotation> annotations{};
  std::size_t line = 0;
};

}  // namespace backtrack::flatzinc
