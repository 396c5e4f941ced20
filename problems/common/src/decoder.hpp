#pragma once

#include <iconv.h>

#include <string>
#include <string_view>

namespace backtrack::input::detail {

/// Old editors and `copy` close a file with Ctrl-Z.
inline constexpr char dosEndOfFile = '\x1A';

/// Turns bytes into UTF-8 as they arrive. A byte-order mark names their encoding; without one they
/// are UTF-8 already.
class Decoder {
 public:
  Decoder() = default;
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder();

  /// Moves what it can from `bytes` to the end of `text`. The start of a character or of a mark
  /// stays behind, to wait for the rest.
  void decode(std::string& bytes, std::string& text, bool isLast);

  /// Why nothing more can be decoded, or nothing.
  const std::string& fault() const { return fault_; }

 private:
  void start(std::string_view bytes);
  void convert(std::string& bytes, std::string& text, bool isLast);

  bool started_ = false;
  std::string encoding_;  // empty for UTF-8
  iconv_t converter_{};
  std::string fault_;
};

}  // namespace backtrack::input::detail
