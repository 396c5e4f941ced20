// The Cluster over MPI. Linking this file into a program on the driver is all that it takes.

#include <mpi.h>

#include <bit>
#include <boost/endian/conversion.hpp>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

#include "driver/cluster.hpp"
#include "driver/errors.hpp"

namespace backtrack::cli::detail {
namespace {

enum class Tag { input, task, report, failure, quit };

struct Message {
  Tag tag = Tag::quit;
  int source = 0;
  std::string bytes;
};

/// Numbers in one byte order, whatever the machine's.
class Wire {
 public:
  Wire() = default;
  explicit Wire(const std::string& bytes) : bytes_(bytes.begin(), bytes.end()) {}

  std::string bytes() const { return {bytes_.begin(), bytes_.end()}; }

  Wire& operator<<(std::uint64_t number) {
    bytes_.resize(bytes_.size() + 8);
    boost::endian::store_little_u64(&bytes_[bytes_.size() - 8], number);
    return *this;
  }
  Wire& operator<<(Seconds time) { return *this << std::bit_cast<std::uint64_t>(time.count()); }
  Wire& operator<<(const Path& path) {
    *this << path.size();
    for (const auto index : path) *this << index;
    return *this;
  }

  Wire& operator>>(std::uint64_t& number) {
    if (read_ + 8 > bytes_.size()) fail("a message between the processes is cut short");
    number = boost::endian::load_little_u64(&bytes_[read_]);
    read_ += 8;
    return *this;
  }
  Wire& operator>>(Seconds& time) {
    time = Seconds(std::bit_cast<double>(take()));
    return *this;
  }
  Wire& operator>>(Path& path) {
    path.resize(take());
    for (auto& index : path) *this >> index;
    return *this;
  }

  std::uint64_t take() {
    std::uint64_t number = 0;
    *this >> number;
    return number;
  }

 private:
  std::vector<unsigned char> bytes_;
  std::size_t read_ = 0;
};

class MpiCluster final : public Cluster {
 public:
  MpiCluster() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    replies_.resize(size_);
    if (rank_ == 0 && size_ > 1) {
      collector_ = std::jthread([this](const std::stop_token& stop) { collectReplies(stop); });
    }
  }

  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;

  ~MpiCluster() override {
    collector_ = {};
    if (rank_ == 0) sendToAll(Tag::quit, "");
    while (rank_ != 0 && !dismissed_) receive({});
    MPI_Finalize();
  }

  std::size_t size() const override { return size_; }
  bool isLeader() const override { return rank_ == 0; }

  void sendInput(const std::string& text) override { sendToAll(Tag::input, text); }

  std::string receiveInput() override {
    Message message = receive({});
    if (message.tag != Tag::input) fail("the first process has no input");
    return std::move(message.bytes);
  }

  Worker<TextBatch> remoteWorker(std::size_t process) override {
    return [this, process](const Task& task, Report<TextBatch>& report) {
      Wire request;
      request << task.interval.from << task.interval.to << task.limits.solutions
              << task.limits.nodes << task.limits.time;
      Message message = ask(static_cast<int>(process), request.bytes());
      if (message.tag == Tag::failure) fail("process ", process, ": ", message.bytes);
      Wire reply(message.bytes);
      reply >> report.stats.nodes >> report.stats.tests >> report.stats.solutions >>
          report.position >> report.replay;
      report.status = static_cast<Status>(reply.take());
    };
  }

  void serve(const Worker<TextBatch>& worker) override {
    while (!dismissed_) {
      Message message = receive({});
      if (message.tag != Tag::task) continue;
      Task task;
      Wire(message.bytes) >> task.interval.from >> task.interval.to >> task.limits.solutions >>
          task.limits.nodes >> task.limits.time;
      try {
        Report<TextBatch> report;
        worker(task, report);
        Wire reply;
        reply << report.stats.nodes << report.stats.tests << report.stats.solutions
              << report.position << report.replay << static_cast<std::uint64_t>(report.status);
        send(0, Tag::report, reply.bytes());
      } catch (const std::exception& error) {
        send(0, Tag::failure, error.what());
      }
    }
  }

 private:
  void send(int rank, Tag tag, const std::string& bytes) {
    const std::lock_guard lock(mutex_);
    MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, rank, static_cast<int>(tag),
             MPI_COMM_WORLD);
  }

  void sendToAll(Tag tag, const std::string& bytes) {
    for (int rank = 1; rank < size_; ++rank) send(rank, tag, bytes);
  }

  /// Polls and sleeps, because a blocking receive would spin on a core that could be searching.
  Message receive(const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::microseconds(100))) {
      const std::lock_guard lock(mutex_);
      MPI_Status status;
      int arrived = 0;
      MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
      if (arrived == 0) continue;
      int length = 0;
      MPI_Get_count(&status, MPI_BYTE, &length);
      Message message{static_cast<Tag>(status.MPI_TAG), status.MPI_SOURCE,
                      std::string(length, '\0')};
      MPI_Recv(message.bytes.data(), length, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      dismissed_ = message.tag == Tag::quit;
      return message;
    }
    return {};
  }

  Message ask(int rank, const std::string& request) {
    std::future<Message> reply;
    {
      const std::lock_guard lock(mutex_);
      replies_[rank] = {};
      reply = replies_[rank].get_future();
    }
    send(rank, Tag::task, request);
    return reply.get();
  }

  /// One thread listens for all the remote workers, however many they are.
  void collectReplies(const std::stop_token& stop) {
    for (Message message = receive(stop); message.tag != Tag::quit; message = receive(stop)) {
      const std::lock_guard lock(mutex_);
      replies_[message.source].set_value(message);
    }
  }

  int rank_ = 0;
  int size_ = 1;
  bool dismissed_ = false;
  std::mutex mutex_;  // MPI is called by one thread at a time
  std::vector<std::promise<Message>> replies_;
  std::jthread collector_;
};

}  // namespace
}  // namespace backtrack::cli::detail

// The target backtrack::mpi names this symbol to the linker, which would otherwise drop the file.
extern "C" const bool backtrackUsesMpi = [] {
  using namespace backtrack::cli::detail;
  joinCluster = []() -> std::unique_ptr<Cluster> { return std::make_unique<MpiCluster>(); };
  return true;
}();
