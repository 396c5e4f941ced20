#pragma once

#include <backtrack/adaptor.hpp>
#include <backtrack/detail/tables/node_keys.hpp>
#include <backtrack/for_each.hpp>
#include <backtrack/model_error.hpp>
#include <optional>
#include <string>
#include <vector>

namespace backtrack {
namespace detail {

/// Counts every subtree afresh, and compares the counts of those with equal keys.
template <MergeableProblem P, NodeFunction<P> KeyOf>
class KeyComparison {
 public:
  KeyComparison(const P& root, KeyOf keyOf) : keys_(root, std::move(keyOf)) {}

  void operator()(const Step<Adaptor<P&>>& step) {
    const P& model = step.model.adapted();
    if (step.event == Event::enter) return;
    Node& node = path_.back();
    // A node whose `apply` failed may have no key, which shows only in the step after `enter`.
    if (std::exchange(node.isNew, false) && step.event != Event::fail) node.key = open(model);

    if (step.event == Event::solution) ++node.solutions;
    if (step.event == Event::reject) ++node.tests;
    if (step.event == Event::accept) {
      ++node.tests;
      path_.push_back({.choice = describeChoice(model, *step.choice).text,
                       .depth = node.depth + stepsOfChoice(model, *step.choice)});
    }
    if (step.event == Event::leave) close();
  }

 private:
  struct Node {
    std::string choice{};
    std::size_t depth = 0;
    std::uint64_t tests = 0;
    std::uint64_t solutions = 0;
    std::optional<std::uint32_t> key{};
    bool isNew = true;
  };

  /// The first node that had some key. Its count is empty while it is on the path.
  struct First {
    std::string name;
    std::optional<std::uint64_t> solutions;
  };

  std::uint32_t open(const P& model) {
    const auto [key, isNew] = keys_.insert(model, path_.back().depth);
    if (isNew) {
      firsts_.push_back({name(), std::nullopt});
    } else if (!firsts_[key].solutions) {
      throw ModelError("the keys form a cycle, from " + firsts_[key].name + " to " + name(),
                       path());
    }
    return key;
  }

  void close() {
    const std::uint64_t solutions = path_.back().solutions;
    if (const auto key = path_.back().key) {
      First& first = firsts_[*key];
      if (first.solutions.value_or(solutions) != solutions) {
        throw ModelError(
            printing::concat("equal keys, but ", first.name, " leads to ", *first.solutions,
                             " solutions, and ", name(), " to ", solutions),
            path());
      }
      first.solutions = solutions;
    }
    path_.pop_back();
    if (!path_.empty()) path_.back().solutions += solutions;
  }

  Path path() const {
    Path indices;
    for (std::size_t at = 1; at < path_.size(); ++at) indices.push_back(path_[at - 1].tests - 1);
    return indices;
  }

  std::string name() const {
    std::string choices;
    for (std::size_t at = 1; at < path_.size(); ++at) {
      choices.append(at > 1 ? "; " : "").append(path_[at].choice);
    }
    return "path " + toString(path()) + " (" + (path_.size() > 1 ? choices : "the root") + ")";
  }

  NodeKeys<P, KeyOf, LimitsDepth<P>> keys_;
  std::vector<First> firsts_;
  std::vector<Node> path_ = std::vector<Node>(1);
};

}  // namespace detail

/// Searches the whole tree without merging, and throws ModelError, naming two paths, if nodes with
/// equal keys have different numbers of solutions. Use it on a small instance. The status says
/// whether the whole tree was checked.
template <detail::MergeableProblem P, NodeFunction<P> KeyOf>
Status checkKey(P model, KeyOf key, const Limits& limits = {}) {
  detail::KeyComparison<P, KeyOf> comparison(model, std::move(key));
  return forEach(
             Adaptor<P&>(model), [](const auto& /*state*/) {}, limits, comparison)
      .status;
}

}  // namespace backtrack
