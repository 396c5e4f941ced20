#pragma once

#include "cells.hpp"

namespace backtrack::pencil::detail {

/// Walks through an address with its percent-escapes decoded. A refusal names the character's place
/// in the address as it was written.
class AddressCursor {
 public:
  AddressCursor(std::string_view address, std::size_t line);

  std::string_view rest() const { return std::string_view(text_).substr(next_); }
  std::size_t position() const { return next_; }
  void skip(std::size_t count) { next_ += count; }

  /// Forgets all but the next `count` characters.
  void keep(std::size_t count) { text_.resize(next_ + std::min(count, rest().size())); }

  /// The text up to the next slash.
  std::string_view part() const { return rest().substr(0, rest().find('/')); }
  void skipPart() { next_ = std::min(next_ + part().size() + 1, text_.size()); }

  [[noreturn]] void refuse(const std::string& cause) const { refuseAt(next_, cause); }
  [[noreturn]] void refuseAt(std::size_t position, const std::string& cause) const;

 private:
  std::string text_;
  std::vector<std::size_t> places_;  // of each character of text_, and of its end
  std::size_t next_ = 0;
  std::size_t line_;
};

}  // namespace backtrack::pencil::detail
