// Checkpoints hold these digests, so what a model's is must never change.

#include <backtrack/csp/problem.hpp>
#include <backtrack/random.hpp>
#include <unordered_map>

#include "search/plain_search.hpp"

namespace backtrack::csp {
namespace detail {
namespace {

class Digest {
 public:
  std::uint64_t value() const { return value_; }

  void add(Word word) { value_ = Random::derive(value_, word); }

  template <std::ranges::sized_range Range>
  void addAll(const Range& range) {
    add(std::ranges::size(range));
    for (const auto word : range) add(static_cast<Word>(word));
  }

  void addDomains(const Statement& statement) {
    add(statement.size());
    for (const ValueSet& values : statement.domains) {
      add(values.runs().size());
      for (const auto [first, last] : values.runs()) addAll(std::array{first, last});
    }
  }

  void addStrategy(const Statement& statement, const Strategy& strategy) {
    const auto addOrders = [&](VariableOrder order, ValueOrder values) {
      addAll(std::array{static_cast<int>(order), static_cast<int>(values)});
    };
    for (const Phase& phase : strategy.phases) {
      addAll(phase.variables |
             std::views::transform([&](const Var& x) { return statement.idOf(x); }));
      addOrders(phase.order, phase.values);
    }
    addOrders(strategy.order, strategy.values);
    add(static_cast<Word>(strategy.strength));
    add(strategy.seed);
  }

  /// A part that is met again counts as a reference, since it is translated only once.
  void addRule(const Node& root) {
    for (std::vector pending{&root}; !pending.empty();) {
      const Node& node = *pending.back();
      pending.pop_back();
      if (!node.operands.empty()) {
        const auto [known, isNew] = numbers_.emplace(&node, numbers_.size());
        add(known->second);
        if (!isNew) continue;
      }
      addAll(symbolOf(node));
      addParameters(node);
      addAll(node.operands | std::views::transform(&Operand::weight));
      for (const Operand& operand : node.operands) pending.push_back(operand.node.get());
    }
  }

  /// A user's function cannot be read, so it is asked about values that the search might give it.
  void addAnswers(const PlainSearch& search) {
    constexpr std::size_t questionsInAll = 1U << 16;
    if (opaque_.empty() || search.path[0].isDead()) return;
    Propagation root = search.propagation;
    if (root.store().level() > 0) root.popTo(0);
    const std::size_t questions =
        std::clamp<std::size_t>(questionsInAll / opaque_.size(), 16, 1024);
    Random random(0);
    for (const Node* node : opaque_) {
      for (std::size_t asked = 0; asked < questions; ++asked) {
        add(static_cast<Word>(answerOf(*node, root.store(), random.next())));
      }
    }
  }

 private:
  void addParameters(const Node& node) {
    std::optional<std::vector<Value>> numbers = std::vector<Value>();
    if (node.operation <= Operation::sum) numbers->push_back(node.value);
    if (node.operation == Operation::constraint) numbers = node.constraint().parameters();
    if (!numbers) opaque_.push_back(&node);
    addAll(numbers.value_or(std::vector<Value>()));
  }

  static bool answerOf(const Node& node, const Store& store, std::uint64_t seed) {
    std::vector<Value> values;
    for (const Operand& operand : node.operands) {
      const Node& x = *operand.node;
      const bool isVariable = x.operation == Operation::variable;
      const Value least = isVariable ? store.minOf(x.id()) : x.min;
      const Word span = width(least, isVariable ? store.maxOf(x.id()) : x.max) + 1;
      const Word step = Random::derive(seed, isVariable ? x.id() : values.size()) % span;
      const auto value = static_cast<Value>(least + step);
      values.push_back(isVariable ? store.nextOf(x.id(), value) : value);
    }
    return node.constraint().holds(values);
  }

  std::uint64_t value_ = 0;
  std::unordered_map<const Node*, Word> numbers_;
  std::vector<const Node*> opaque_;
};

}  // namespace
}  // namespace detail

std::uint64_t Problem::treeDigest() const {
  const detail::Statement& statement = *search_->statement;
  detail::Digest digest;
  digest.addDomains(statement);
  digest.addStrategy(statement, *search_->strategy);
  for (const detail::NodePtr& rule : statement.constraints) digest.addRule(*rule);
  digest.addAnswers(*search_);
  return digest.value();
}

}  // namespace backtrack::csp
