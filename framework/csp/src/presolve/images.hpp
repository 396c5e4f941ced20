#pragma once

#include <backtrack/csp/core/linear.hpp>
#include <backtrack/csp/core/store.hpp>
#include <vector>

namespace backtrack::csp::detail {

using namespace core;

/// What one of the user's variables is in the store: a view, and one more where an atom holds.
struct Image {
  View view;
  Atom atom = never;

  void addTo(Linear& sum, Wide weight) const {
    sum.add(view, weight);
    if (atom != never) sum.conditions.push_back({atom, weight});
  }
};

/// The image of each of the user's variables, by its place. Most have a variable of their own.
class Images {
 public:
  void add(VarId own) { codes_.push_back(own); }
  void add(const Image& image) {
    codes_.push_back(replaced | static_cast<Index>(others_.size()));
    others_.push_back(image);
  }
  void removeLast() { codes_.pop_back(); }

  bool isOwn(Index place) const { return codes_[place] < replaced; }
  Image operator[](Index place) const {
    return isOwn(place) ? Image{{codes_[place]}} : others_[codes_[place] ^ replaced];
  }
  /// `valueOf` gives that of a variable of the store.
  template <std::invocable<VarId> ValueOf>
  Value valueAt(Index place, ValueOf valueOf) const {
    if (isOwn(place)) return valueOf(codes_[place]);
    const auto [view, atom] = (*this)[place];
    const Value tested = valueOf(atom.var);
    return view.fromVar(valueOf(view.var)) + (holdsThroughout(atom, tested, tested) ? 1 : 0);
  }

  /// All the images depend on these variables alone.
  std::vector<VarId> ownVariables() const {
    std::vector<VarId> own = codes_;
    std::erase_if(own, [](Index code) { return code >= replaced; });
    return own;
  }

 private:
  static constexpr Index replaced = Index{1} << 31;

  std::vector<Index> codes_;  // a variable, or `replaced` and a place among the others
  std::vector<Image> others_;
};

}  // namespace backtrack::csp::detail
