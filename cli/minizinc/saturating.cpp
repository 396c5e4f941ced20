#include "saturating.hpp"

#include <algorithm>
#include <array>
#include <backtrack/csp/core.hpp>

#include "term.hpp"

namespace backtrack::flatzinc {
namespace {

namespace core = csp::core;
using core::Bounds;
using core::Wide;

/// The least and the greatest result, for operands within bounds.
using Image = Bounds (*)(const Bounds&, const Bounds&);

Bounds sizesOf(const Bounds& x) {
  return {std::max<Wide>({x.min, -x.max, 0}), x.largestMagnitude()};
}

bool areDisjoint(const Bounds& a, const Bounds& b) { return a.max < b.min || a.min > b.max; }

Wide saturated(Wide value) { return std::clamp<Wide>(value, -edge - 1, edge + 1); }

Wide powerOf(Wide base, Wide exponent) {
  if (exponent == 0) return 1;
  const Wide sign = base < 0 && exponent % 2 != 0 ? -1 : 1;
  const Wide size = core::magnitude(base);
  if (size <= 1) return sign * size;
  if (exponent < 0) return 0;
  Wide result = 1;
  for (; exponent > 0 && result <= edge; exponent -= 1) result *= size;
  return saturated(sign * result);
}

/// An extreme has each operand at a bound or near 0, but for a step to change the exponent's
/// parity.
Bounds imageOfPower(const Bounds& x, const Bounds& y) {
  const Wide corner = powerOf(x.min, y.min);
  Bounds image{corner, corner};
  const auto tryExponent = [&](Wide exponent) {
    for (const Wide base : {x.min, x.max, Wide{-1}, Wide{0}, Wide{1}}) {
      if (base < x.min || base > x.max) continue;
      const Wide result = powerOf(base, exponent);
      image = {std::min(image.min, result), std::max(image.max, result)};
    }
  };
  tryExponent(y.min);
  if (y.min == y.max) return image;
  for (const Wide exponent : {y.min + 1, y.max - 1, y.max, std::clamp<Wide>(0, y.min, y.max)})
    tryExponent(exponent);
  return image;
}

Bounds imageOfProduct(const Bounds& x, const Bounds& y) {
  const auto [least, most] =
      std::minmax({x.min * y.min, x.min * y.max, x.max * y.min, x.max * y.max});
  return {saturated(least), saturated(most)};
}

struct Shape {
  Image values;
  /// Of the result's size. Huge powers of -2 have both signs, so only this shows that none is
  /// small.
  Image sizes;
};

constexpr Shape powerShape{
    imageOfPower, [](const Bounds& x, const Bounds& y) { return imageOfPower(sizesOf(x), y); }};
constexpr Shape productShape{imageOfProduct, [](const Bounds& x, const Bounds& y) {
                               return imageOfProduct(sizesOf(x), sizesOf(y));
                             }};

/// `f(x, y) == z` on bounds, for any function whose image is known.
class ImagePropagator final : public core::Propagator {
 public:
  ImagePropagator(Shape shape, core::View x, core::View y, core::View z)
      : shape_(shape), views_{x, y, z} {}

  core::Schedule install(core::Installer& installer) override {
    for (const core::View view : views_) installer.wakeOnBounds(view);
    return {core::Priority::second, 64};
  }

  core::Outcome propagate(core::Store& store) const override {
    const Bounds image = shape_.values(boundsOf(store, 0), boundsOf(store, 1));
    const bool succeeded = store.post(views_[result].atLeast(core::clamped(image.min)), result) &&
                           store.post(views_[result].atMost(core::clamped(image.max)), result) &&
                           shave(store, 0, true) && shave(store, 0, false) &&
                           shave(store, 1, true) && shave(store, 1, false);
    return core::unlessFailed(succeeded, core::Outcome::narrowed);
  }

  void explain(const core::Past& past, const core::Inference& inference,
               core::Facts& facts) const override {
    past.addBounds(views_[0], facts);
    past.addBounds(views_[1], facts);
    if (inference.tag != result) past.addBounds(views_[result], facts);
  }

 private:
  static constexpr core::Index result = 2;

  Bounds boundsOf(const core::Store& store, core::Index which) const {
    return {store.min(views_[which]), store.max(views_[which])};
  }

  /// Cuts from one end of an operand the longest stretch whose image misses the result.
  bool shave(core::Store& store, core::Index which, bool fromBelow) const {
    std::array operands{boundsOf(store, 0), boundsOf(store, 1)};
    const Wide min = operands[which].min;
    const Wide max = operands[which].max;
    const Bounds wanted = boundsOf(store, result);
    const auto misses = [&](Wide length) {
      operands[which] = fromBelow ? Bounds{min, min + length - 1} : Bounds{max - length + 1, max};
      return areDisjoint(shape_.values(operands[0], operands[1]), wanted) ||
             areDisjoint(shape_.sizes(operands[0], operands[1]), sizesOf(wanted));
    };
    if (min == max || !misses(1)) return true;
    Wide cut = 1;
    for (Wide tooLong = max - min + 1; tooLong - cut > 1;) {
      const Wide middle = (cut + tooLong) / 2;
      (misses(middle) ? cut : tooLong) = middle;
    }
    const core::View x = views_[which];
    return store.post(
        fromBelow ? x.atLeast(core::clamped(min + cut)) : x.atMost(core::clamped(max - cut)),
        which);
  }

  Shape shape_;
  std::array<core::View, 3> views_;
};

class Saturating final : public core::Function {
 public:
  Saturating(std::string_view name, Shape shape) : name_(name), shape_(shape) {}

  std::string_view name() const override { return name_; }

  std::optional<Wide> valueOf(std::span<const core::Value> operands) const override {
    return shape_.values({operands[0], operands[0]}, {operands[1], operands[1]}).min;
  }

  Bounds boundsOf(std::span<const Bounds> operands) const override {
    return shape_.values(operands[0], operands[1]);
  }

  core::View post(core::Builder& builder, std::vector<core::View> operands,
                  core::Call& call) const override {
    const core::View result = call.result();
    builder.add<ImagePropagator>(shape_, operands[0], operands[1], result);
    return result;
  }

 private:
  std::string_view name_;
  Shape shape_;
};

}  // namespace

csp::Expr saturatingPower(const csp::Expr& base, const csp::Expr& exponent) {
  static const Saturating function("pow", powerShape);
  return core::expressionOf(function, {base, exponent});
}

csp::Expr saturatingProduct(const csp::Expr& left, const csp::Expr& right) {
  static const Saturating function("times", productShape);
  return core::expressionOf(function, {left, right});
}

}  // namespace backtrack::flatzinc
