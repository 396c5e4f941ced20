#pragma once

// What a constraint or a function means, and how it is propagated. Each is one class.

#include <backtrack/csp/core/builder.hpp>
#include <backtrack/csp/expression.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace backtrack::csp::core {

struct Bounds {
  Wide min;
  Wide max;

  Wide largestMagnitude() const { return std::max(-min, max); }
};

/// It is shared by all the searches of a model, on any thread, so it never changes.
class Definition {
 public:
  virtual ~Definition() = default;

  /// As formulas show it. One that starts with no letter stands between its operands, as `*` does.
  virtual std::string_view name() const = 0;

  /// Why `require` must refuse it with such operands; empty if it need not.
  virtual std::string fault(std::span<const Bounds> /*operands*/) const { return {}; }
};

/// A constraint's operands, as the store has them.
struct Operands {
  Facts conditions{};
  std::vector<View> numbers{};  ///< None is negated.
};

class Constraint : public Definition, public std::enable_shared_from_this<Constraint> {
 public:
  virtual bool holds(std::span<const Value> operands) const = 0;

  /// How many of its operands, from the first, are conditions.
  virtual std::size_t conditions() const { return 0; }

  /// Adds what makes it hold, where it is required outright.
  virtual void post(Builder& builder, Operands operands) const = 0;

  /// Where it stands within another condition, this may say the same in simpler conditions.
  virtual std::optional<Condition> decompose(Builder& /*builder*/,
                                             const std::vector<Expr>& /*operands*/) const {
    return std::nullopt;
  }

  /// Without a decomposition, this gives an atom that holds exactly when the constraint does. By
  /// default that atom waits until all the operands are fixed.
  virtual Atom reify(Builder& builder, Operands operands) const;

  /// All that tells it from another of its name, for the digest in a checkpoint. Without them the
  /// digest asks `holds` about some values.
  virtual std::optional<std::vector<Value>> parameters() const { return std::nullopt; }
};

/// A constraint that can be posted under a condition. Within `||`, it prunes as soon as it must
/// hold.
class ConditionalConstraint : public Constraint {
 public:
  /// Adds what makes it hold wherever `when` does.
  virtual void postWhen(Builder& builder, const Operands& operands, const Atom& when) const = 0;

  void post(Builder& builder, Operands operands) const final {
    postWhen(builder, operands, always);
  }
  Atom reify(Builder& builder, Operands operands) const final {
    const Atom truth = Constraint::reify(builder, operands);
    postWhen(builder, operands, truth);
    return truth;
  }
};

/// The place where a function is used.
class Call {
 public:
  /// The view that takes the function's value. Ask for it once.
  virtual View result() = 0;
  /// The function is defined only where this holds. Elsewhere its result must still be one
  /// definite value, whichever that is.
  virtual void definedIf(const Atom& atom) = 0;

 protected:
  ~Call() = default;
};

class Function : public Definition {
 public:
  /// Nothing where it is undefined.
  virtual std::optional<Wide> valueOf(std::span<const Value> operands) const = 0;
  virtual Bounds boundsOf(std::span<const Bounds> operands) const = 0;
  virtual bool mayBeUndefined(std::span<const Bounds> /*operands*/) const { return false; }

  virtual bool takesNegatedViews() const { return true; }
  /// Adds what ties the result to the operands, and gives it.
  virtual View post(Builder& builder, std::vector<View> operands, Call& call) const = 0;
};

Condition conditionOf(std::shared_ptr<const Constraint> constraint, const List<Expr>& operands);
/// The function has no parameters, and lives as long as the program.
Expr expressionOf(const Function& function, const List<Expr>& operands);

}  // namespace backtrack::csp::core
