// The Cluster over MPI. Linking this file into a program on the driver is all that it takes.

#include <mpi.h>

#include <cstdlib>
#include <future>
#include <mutex>
#include <nlohmann/json.hpp>
#include <thread>

#include "io/errors.hpp"
#include "run/cluster.hpp"

namespace backtrack::cli::detail {
namespace {

using Json = nlohmann::json;

enum class Tag { input, task, report, failure, quit };

struct Message {
  Tag tag = Tag::quit;
  int source = 0;
  std::string bytes;
};

/// MPI can be started only once, and a program may run several commands or start it by itself.
void startMpi() {
  int started = 0;
  int provided = 0;
  MPI_Initialized(&started);
  if (started == 0) {
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    std::atexit([] { MPI_Finalize(); });
  }
  MPI_Query_thread(&provided);
  if (provided < MPI_THREAD_SERIALIZED) fail("this MPI does not provide MPI_THREAD_SERIALIZED");
}

class MpiCluster final : public Cluster {
 public:
  MpiCluster() {
    startMpi();
    MPI_Comm_dup(MPI_COMM_WORLD, &world_);  // so that no other messages mix with this command's
    MPI_Comm_rank(world_, &rank_);
    MPI_Comm_size(world_, &size_);
    replies_.resize(size_);
    if (rank_ == 0 && size_ > 1) {
      collector_ = JoiningThread([this](const StopToken& stop) { collectReplies(stop); });
    }
  }

  ~MpiCluster() override {
    collector_ = {};
    if (rank_ == 0) sendToAll(Tag::quit, "");
    while (rank_ != 0 && !dismissed_) receive({});
    MPI_Comm_free(&world_);
  }

  std::size_t size() const override { return size_; }
  bool isLeader() const override { return rank_ == 0; }

  void sendInput(const std::string& text) override { sendToAll(Tag::input, text); }

  std::string receiveInput() override {
    Message message = receive({});
    if (message.tag != Tag::input) fail("the first process has no input");
    return std::move(message.bytes);
  }

  TextWorker remoteWorker(std::size_t process) override {
    return [this, process](const scheduling::Task& task, TextReport& report) {
      const Json request{task.interval.from, task.interval.to, task.limits.solutions,
                         task.limits.nodes, task.limits.time.count()};
      const Message message = ask(static_cast<int>(process), request.dump());
      if (message.tag == Tag::failure) fail("process ", process, ": ", message.bytes);
      const Json reply = Json::parse(message.bytes);
      report = {
          {}, {reply[0], reply[1], reply[2]}, reply[3], reply[4], Seconds(reply[5].get<double>())};
    };
  }

  void serve(const TextWorker& worker) override {
    while (!dismissed_) {
      const Message message = receive({});
      if (message.tag != Tag::task) continue;
      try {
        const Json task = Json::parse(message.bytes);
        TextReport report;
        worker({{task[0], task[1]}, {task[2], task[3], Seconds(task[4].get<double>())}, true, true},
               report);
        const auto [nodes, tests, solutions] = report.stats;
        send(0, Tag::report,
             Json{nodes, tests, solutions, report.status, report.position, report.replay.count()}
                 .dump());
      } catch (const std::exception& error) {
        send(0, Tag::failure, error.what());
      }
    }
  }

 private:
  void send(int rank, Tag tag, const std::string& bytes) {
    const std::lock_guard lock(mutex_);
    MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, rank, static_cast<int>(tag),
             world_);
  }

  void sendToAll(Tag tag, const std::string& bytes) {
    for (int rank = 1; rank < size_; ++rank) send(rank, tag, bytes);
  }

  /// Polls and sleeps, because a blocking receive would spin on a core that could be searching.
  Message receive(const StopToken& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::microseconds(100))) {
      const std::lock_guard lock(mutex_);
      MPI_Status status;
      int arrived = 0;
      MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, world_, &arrived, &status);
      if (arrived == 0) continue;
      int length = 0;
      MPI_Get_count(&status, MPI_BYTE, &length);
      Message message{static_cast<Tag>(status.MPI_TAG), status.MPI_SOURCE,
                      std::string(length, '\0')};
      MPI_Recv(message.bytes.data(), length, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, world_,
               MPI_STATUS_IGNORE);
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
  void collectReplies(const StopToken& stop) {
    for (Message message = receive(stop); message.tag != Tag::quit; message = receive(stop)) {
      const std::lock_guard lock(mutex_);
      replies_[message.source].set_value(message);
    }
  }

  MPI_Comm world_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 1;
  bool dismissed_ = false;
  std::mutex mutex_;  // MPI is called by one thread at a time
  std::vector<std::promise<Message>> replies_;
  JoiningThread collector_;
};

[[maybe_unused]] const bool isRegistered = [] {
  joinCluster = []() -> std::unique_ptr<Cluster> { return std::make_unique<MpiCluster>(); };
  return true;
}();

}  // namespace
}  // namespace backtrack::cli::detail
