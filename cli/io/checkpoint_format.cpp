#include "checkpoint_format.hpp"

#include <algorithm>
#include <boost/crc.hpp>
#include <charconv>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

#include "errors.hpp"

namespace backtrack::cli::detail {
namespace {

using Json = nlohmann::json;

constexpr const char* formatName = "backtrack-checkpoint";
constexpr std::uint64_t formatVersion = 1;

Json pathToJson(const Path& path) { return path >= endOfTree() ? Json() : Json(path); }

std::uint64_t wholeNumber(const Json& json) {
  if (!json.is_number_unsigned()) throw std::invalid_argument("a count is not a whole number");
  return json.get<std::uint64_t>();
}

bool isDigits(const Json& json) {
  const auto* const text = json.get_ptr<const std::string*>();
  return text != nullptr && !text->empty() &&
         text->find_first_not_of("0123456789") == std::string::npos;
}

Path pathFromJson(const Json& json) {
  if (json.is_null()) return endOfTree();
  Path path;
  for (const Json& index : json.get_ref<const Json::array_t&>()) path.push_back(wholeNumber(index));
  return path;
}

std::string hexadecimal(std::uint64_t number) {
  return (std::ostringstream() << std::hex << std::setfill('0') << std::setw(16) << number).str();
}

std::uint64_t fromHexadecimal(const std::string& text) {
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number, 16);
  if (hexadecimal(number) != text) throw std::invalid_argument("a digest is not hexadecimal");
  return number;
}

bool isDeeperThan(const Json& json, int levels) {
  const auto isDeeper = [&](const Json& part) { return isDeeperThan(part, levels - 1); };
  return json.is_structured() && (levels == 0 || std::any_of(json.begin(), json.end(), isDeeper));
}

CheckpointData readFields(const Json& json) {
  const Shard shard{wholeNumber(json.at("shard").at("index")),
                    wholeNumber(json["shard"].at("count"))};
  const Json& solutions = json.at("solutions");
  const bool isHuge = isDigits(solutions) && json.at("remaining").empty() && shard == Shard{};
  CheckpointData data{
      json.at("problem").get<Identity>(),
      {{}, isHuge ? unlimited : wholeNumber(solutions), wholeNumber(json.at("skip")), {}, true}};
  if (isHuge) data.hugeCount = solutions;
  // The first release's library wrote 1/1 for any shard.
  if (shard != Shard{} || json.contains("whole")) data.snapshot.shard = shard;
  auto& remaining = data.snapshot.remaining;
  for (const Json& entry : json.at("remaining")) {
    Interval interval{pathFromJson(entry.at("from")), pathFromJson(entry.at("to"))};
    if (interval.empty() || (!remaining.empty() && interval.from < remaining.back().to)) {
      throw std::invalid_argument("its intervals are out of order");
    }
    remaining.push_back(std::move(interval));
  }
  if (data.snapshot.skip > data.snapshot.solutions || shard.index < 1 ||
      shard.index > shard.count) {
    throw std::invalid_argument("its numbers contradict each other");
  }
  if (json.contains("fingerprint")) {
    auto& fingerprint = data.snapshot.fingerprint.emplace();
    for (const Json& entry : json["fingerprint"]) fingerprint.push_back(fromHexadecimal(entry));
  }
  if (json.contains("output")) {
    data.output = {wholeNumber(json["output"].at("bytes")), json["output"].at("tail")};
  }
  return data;
}

}  // namespace

std::string digest(std::string_view bytes) {
  boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~0ULL, ~0ULL, true, true> crc;  // CRC-64/XZ
  crc.process_bytes(bytes.data(), bytes.size());
  return hexadecimal(crc.checksum());
}

Identity stored(Identity identity) {
  constexpr std::size_t longest = 120;
  for (auto& [name, value] : identity) {
    const auto isPlain = [](char symbol) { return symbol >= ' ' && symbol <= '~'; };
    if (value.size() > longest || !std::ranges::all_of(value, isPlain)) {
      value = concat("crc64:", digest(value));
    }
  }
  return identity;
}

std::string difference(const Identity& saved, const Identity& wanted,
                       const char* ifTheModelChanged) {
  const auto valueIn = [](const Identity& identity, const std::string& name) {
    const auto entry = identity.find(name);
    return entry == identity.end() ? "absent" : concat("'", entry->second, "'");
  };
  // The most telling names come first; the shape follows from the others.
  std::vector<std::string> names{"command"};
  for (const auto* identity : {&wanted, &saved}) {
    for (const auto& entry : *identity) names.push_back(entry.first);
  }
  std::ranges::stable_partition(names, [](const std::string& name) { return name != "shape"; });
  for (const auto& name : names) {
    if (valueIn(saved, name) == valueIn(wanted, name)) continue;
    if (name == "shape" && saved.contains(name) && wanted.contains(name)) return ifTheModelChanged;
    return concat("its ", name, " is ", valueIn(saved, name), ", not ", valueIn(wanted, name));
  }
  return {};
}

std::string encode(const CheckpointData& data) {
  const Shard shard = data.snapshot.shard.value_or(Shard{});
  Json json{{"format", formatName},
            {"version", formatVersion},
            {"problem", data.problem},
            {"shard", {{"index", shard.index}, {"count", shard.count}}},
            {"solutions", data.snapshot.solutions},
            {"skip", data.snapshot.skip},
            {"remaining", Json::array()}};
  if (!data.hugeCount.empty()) json["solutions"] = data.hugeCount;
  if (data.snapshot.shard == Shard{}) json["whole"] = true;
  for (const auto number : data.snapshot.fingerprint.value_or(Fingerprint{})) {
    json["fingerprint"].push_back(hexadecimal(number));
  }
  if (data.output) json["output"] = {{"bytes", data.output->bytes}, {"tail", data.output->tail}};
  for (const auto& [from, to] : data.snapshot.remaining) {
    json["remaining"].push_back({{"from", pathToJson(from)}, {"to", pathToJson(to)}});
  }

  // A field on each line, and an interval on each: the library would give every index its own.
  std::string text = "{\n";
  for (const char* field : {"format", "version", "problem", "shard", "whole", "fingerprint",
                            "solutions", "skip", "output"}) {
    if (json.contains(field)) text += concat("  \"", field, "\": ", json[field].dump(), ",\n");
  }
  const char* separator = "\n    ";
  text += R"(  "remaining": [)";
  for (const Json& interval : json["remaining"]) {
    text += concat(std::exchange(separator, ",\n    "), interval.dump());
  }
  return concat(text, "\n  ],\n  \"checksum\": \"", digest(json.dump()), "\"\n}\n");
}

CheckpointData decode(std::string_view text, const std::string& name) {
  const bool named = text.find(formatName) != std::string_view::npos;
  Json json = named ? Json::parse(text, nullptr, false) : Json();
  // The parser stops at a zero byte. Copying or printing deep JSON would overflow the stack.
  if (named &&
      (json.is_discarded() || text.find('\0') != std::string_view::npos || isDeeperThan(json, 8))) {
    fail(name, " is damaged: it is not valid JSON");
  }
  if (!json.is_object() || json["format"] != formatName) fail(name, " is not a checkpoint");
  if (json["version"].is_number_unsigned() && json["version"] > formatVersion) {
    fail(name, " is from a later version: its format is ", json["version"].dump(),
         ", and this program reads ", formatVersion);
  }
  const Json checksum = json["checksum"];
  json.erase("checksum");
  if (checksum != digest(json.dump())) fail(name, " is damaged: its checksum does not match");
  try {
    return readFields(json);
  } catch (const std::exception& error) {
    fail(name, " is damaged: ", error.what());
  }
}

}  // namespace backtrack::cli::detail
