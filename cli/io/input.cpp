#include "input.hpp"

#include <poll.h>
#include <unistd.h>

#include "errors.hpp"

namespace backtrack::cli::detail {

Input::Input(File file, Limits limits)
    : file_(std::move(file)),
      name_(file_.name()),
      limits_(std::move(limits)),
      buffer_(1 << 16, '\0'),
      size_(file_.isRegular() ? file_.size() : 0) {}

Input::Input(std::string name, std::string text)
    : name_(std::move(name)), buffer_(std::move(text)) {
  setg(buffer_.data(), buffer_.data(), buffer_.data() + buffer_.size());
}

bool Input::isReady(Seconds patience) {
  if (!file_ || size_ > 0 || ready_) return true;
  pollfd waiting{file_.descriptor(), POLLIN, 0};
  return ready_ = ::poll(&waiting, 1, static_cast<int>(patience.count() * 1000)) > 0;
}

std::optional<double> Input::share() const {
  if (size_ == 0) return std::nullopt;
  return static_cast<double>(consumed_) / static_cast<double>(size_);
}

Input::int_type Input::underflow() {
  while (file_) {
    const bool ready = isReady(Seconds(0.05));
    const bool late = backtrack::detail::Clock::now() - opened_ >= limits_.time;
    if (limits_.stop.stop_requested() || (late && (consumed_ > 0 || !ready) && size_ == 0)) {
      throw InputAbandoned{};
    }
    if (!ready) continue;
    ready_ = false;
    const auto got = ::read(file_.descriptor(), buffer_.data(), buffer_.size());
    if (got == 0) break;
    if (got < 0 && errno != EINTR && errno != EAGAIN) {
      throw std::system_error(errno, std::generic_category(), "cannot read " + name_);
    }
    if (got < 0) continue;
    consumed_ += got;
    setg(buffer_.data(), buffer_.data(), buffer_.data() + got);
    return traits_type::to_int_type(buffer_.front());
  }
  file_ = File();  // a terminal would let the reader go on past the end
  return traits_type::eof();
}

std::string Input::readAll() {
  constexpr std::size_t most = std::size_t{256} << 20;
  std::string text;
  while (sgetc() != traits_type::eof()) {
    text.append(gptr(), egptr());
    setg(egptr(), egptr(), egptr());
    if (std::max<std::uint64_t>(size_, text.size()) > most) fail(name_, " is larger than 256 MiB");
  }
  return text;
}

}  // namespace backtrack::cli::detail
