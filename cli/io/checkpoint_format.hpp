#pragma once

// The contents of a checkpoint. docs/long-runs.md documents the format, and users keep these files:
// every later release must open what any release wrote.

#include <backtrack/cli/checkpoint.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace backtrack::cli::detail {

/// How much of an output file belongs to a checkpoint, and a digest of the last 4 kB of that.
struct OutputMark {
  std::uint64_t bytes = 0;
  std::string tail{};
};

struct CheckpointData {
  Identity problem{};
  Snapshot snapshot{};
  std::optional<OutputMark> output{};
  /// The digits of a finished count that is too large for the snapshot.
  std::string hugeCount{};
};

/// The CRC-64 of some bytes, in hexadecimal.
std::string digest(std::string_view bytes);

/// The identity as it is stored: a long value, or one that is not plain ASCII, becomes its digest.
Identity stored(Identity identity);

/// How the stored identity differs from the wanted one, in words; empty if it does not.
std::string difference(const Identity& saved, const Identity& wanted,
                       const char* ifTheModelChanged);

std::string encode(const CheckpointData& data);

/// Throws with the file's name and the cause, unless the text is a whole checkpoint.
CheckpointData decode(std::string_view text, const std::string& name);

}  // namespace backtrack::cli::detail
