#include <map>

#include "commands.hpp"
#include "driver/checkpoint_file.hpp"

namespace backtrack::cli::detail {
namespace {

std::uint64_t totalOf(const std::vector<std::string>& files) {
  if (files.empty()) fail("FILE is missing; see --help");
  const CheckpointData model = readCheckpoint(files.front());
  std::map<std::uint64_t, std::string> fileOfShard;
  std::uint64_t total = 0;
  for (const auto& file : files) {
    const CheckpointData data = readCheckpoint(file);
    const auto shard = concat("shard ", data.shard.index, "/", data.shard.count);
    if (const auto how = difference(data.problem, model.problem); !how.empty()) {
      fail(file, " is from another problem than ", files.front(), ": ", how);
    }
    if (data.shard.count != model.shard.count) {
      fail(file, " is ", shard, ", but ", files.front(), " is one of ", model.shard.count);
    }
    if (const auto [known, isNew] = fileOfShard.emplace(data.shard.index, file); !isNew) {
      fail(shard, " is given twice: ", known->second, " and ", file);
    }
    if (!data.snapshot.finished()) fail(file, " is unfinished: run ", shard, " again");
    total = exactSum(total, data.snapshot.solutions);
  }
  for (std::uint64_t index = 1; index <= model.shard.count; ++index) {
    if (!fileOfShard.contains(index)) fail("shard ", index, "/", model.shard.count, " is missing");
  }
  return total;
}

}  // namespace

int mergeCommand(int argc, const char* const* argv) {
  std::vector<std::string> files;
  Command command("backtrack merge", "Prints the total of the shards of one search.");
  specOf(command).searches = false;
  command.argument("FILE", files, "the finished checkpoint of each shard")
      .example("shard-*.json", "after runs with --shard I/N --checkpoint shard-I.json");
  return command.run(argc, argv, [&](Run& run) {
    sessionOf(run).print(concat(totalOf(files), "\n"));
    return exit_status::answered;
  });
}

}  // namespace backtrack::cli::detail
