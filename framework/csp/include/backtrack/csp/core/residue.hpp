#pragma once

#include <backtrack/csp/core/numbers.hpp>
#include <string>

namespace backtrack::csp::core {

/// What a constraint still asks of its open variables, such as the remainder of a sum. Counting
/// takes two nodes for one where all residues and all open domains are equal.
class Residue {
 public:
  explicit Residue(std::string& key) : key_(key) {}

  /// Small numbers take a byte. No number takes the byte 0, which is left to end a list.
  void add(Value value) {
    Word code = 2 * static_cast<Word>(value) ^ static_cast<Word>(value >> 63);
    for (; code >= 127; code >>= 7) key_ += static_cast<char>(code | 128);
    key_ += static_cast<char>(code + 1);
  }
  void addWide(Wide value) {
    add(static_cast<Value>(value));
    add(value.highWord());
  }
  void endList() { key_ += '\0'; }

 private:
  std::string& key_;
};

/// A propagator gives the same answer at every node.
enum class HasResidue {
  no,  ///< The values of its fixed variables stand for one.
  yes,
  alwaysEmpty,  ///< The domains that it leaves say it all.
};

}  // namespace backtrack::csp::core
