#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "dudo/equity/match_equity.hpp"
#include "io/bytes.hpp"
#include "network/network.hpp"

namespace dudo::network {

/// All that a network's file holds. One of `NetworkKind::kDeals` has only the policy.
struct TrainedNetwork {
  [[nodiscard]] NetworkKind kind() const { return policy.shape.kind; }
  /// How it expects an expert to play.
  [[nodiscard]] const Network& expert() const { return others ? *others : policy; }

  Network policy;
  MatchEquity equity{};
  /// An exploiter's policy is no model of the other seats, so it keeps the network it started from.
  std::optional<Network> others{};
};

std::string to_bytes(const TrainedNetwork& network);
/// Throws FileError.
TrainedNetwork load(const std::filesystem::path& path);

/// A shipped network, which is loaded once.
const std::shared_ptr<const TrainedNetwork>& shipped(NetworkKind kind);

// A file is a line that says what it is, its format's version and its `NetworkKind` in 32 bits
// each, its numbers, and a checksum of all that.
using FileWriter = io::ByteWriter<>;
using FileReader = io::ByteReader<FileError>;

FileWriter start_file(std::string_view what, NetworkKind kind);
std::string finish_file(FileWriter file);

struct OpenFile {
  NetworkKind kind;
  FileReader numbers;
};
/// Checks all but the numbers. The bytes must outlive the result. Its errors start with `name`.
OpenFile open_file(std::string_view bytes, std::string_view what, const std::string& name);

}  // namespace dudo::network
