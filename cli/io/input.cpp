#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "command_files.hpp"

namespace backtrack::cli {

InputFile::InputFile(std::string name, std::string text)
    : buffer_(std::move(text)), name_(std::move(name)) {
  setg(buffer_.data(), buffer_.data(), buffer_.data() + buffer_.size());
  stream_.exceptions(std::ios::badbit);  // or a failed read would look like the end
}

std::string InputFile::readAll() {
  std::string text;
  for (; sgetc() != traits_type::eof(); setg(egptr(), egptr(), egptr())) {
    if (text.append(gptr(), egptr()).size() > 256 << 20)
      detail::fail(name_, " is larger than 256 MiB");
  }
  return text;
}

namespace detail {
namespace {

class DescriptorInput final : public InputFile {
 public:
  DescriptorInput(File file, const Watchdog& watchdog)
      : InputFile(file.name(), ""),
        file_(std::move(file)),
        watchdog_(watchdog),
        size_(file_.isRegular() ? file_.size() : 0) {
    buffer_.resize(1 << 16);
  }

  bool isReady(Seconds patience) override {
    if (!file_ || size_ > 0 || ready_) return true;
    pollfd waiting{file_.descriptor(), POLLIN, 0};
    return ready_ = ::poll(&waiting, 1, static_cast<int>(patience.count() * 1000)) > 0;
  }

  std::optional<double> share() const override {
    if (size_ == 0) return std::nullopt;
    return static_cast<double>(consumed_) / static_cast<double>(size_);
  }

 private:
  int_type underflow() override {
    while (file_) {
      if (watchdog_.reason() != Status::unfinished) throw Stopped{};
      if (!isReady(Seconds(0.05))) continue;
      ready_ = false;
      const auto got = ::read(file_.descriptor(), buffer_.data(), buffer_.size());
      if (got == 0) break;
      if (got < 0 && errno != EINTR && errno != EAGAIN) {
        throw std::system_error(errno, std::generic_category(), "cannot read " + name());
      }
      if (got < 0) continue;
      consumed_ += got;
      setg(buffer_.data(), buffer_.data(), buffer_.data() + got);
      return traits_type::to_int_type(buffer_.front());
    }
    file_ = File();  // a terminal would let the reader go on past the end
    return traits_type::eof();
  }

  File file_;
  const Watchdog& watchdog_;
  std::uint64_t size_;  // 0 unless the file is regular
  std::uint64_t consumed_ = 0;
  bool ready_ = false;
};

}  // namespace

std::shared_ptr<InputFile> openInput(const std::string& path, const Watchdog& watchdog) {
  // Without O_NONBLOCK, opening a named pipe would wait past any timeout.
  return std::make_shared<DescriptorInput>(
      path == "-" ? File::standardInput() : File(path, O_RDONLY | O_NONBLOCK), watchdog);
}

}  // namespace detail
}  // namespace backtrack::cli
