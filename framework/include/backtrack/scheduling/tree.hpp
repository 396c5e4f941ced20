#pragma once

#include <backtrack/detail/schedule/walker.hpp>
#include <memory>

namespace backtrack::scheduling {

/// The tree of a model, with the model's type erased.
class Tree {
 public:
  /// The model must outlive it.
  template <Splittable P>
  Tree(const P& root) : root_(&root), walk_(walkerOf<P>), digest_(digestOf<P>) {}

  template <Splittable P>
  Tree(const std::shared_ptr<const P>& root) : Tree(*root) {
    owner_ = root;
  }

  /// A search of a fresh copy of the model.
  std::unique_ptr<detail::Walker> walk() const {
    return std::unique_ptr<detail::Walker>(walk_(root_));
  }

  /// The model's `treeDigest()`, or 0.
  std::uint64_t digest() const { return digest_(root_); }

 private:
  template <Splittable P>
  static detail::Walker* walkerOf(const void* root) {
    return new detail::WalkerOf<P>(*static_cast<const P*>(root));
  }

  template <Splittable P>
  static std::uint64_t digestOf(const void* root) {
    return treeDigestOf(*static_cast<const P*>(root));
  }

  const void* root_;
  std::shared_ptr<const void> owner_;
  detail::Walker* (*walk_)(const void*);
  std::uint64_t (*digest_)(const void*);
};

}  // namespace backtrack::scheduling
