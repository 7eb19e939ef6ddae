#include "network/files.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "dudo/network/shipped.hpp"
#include "dudo/support/data.hpp"
#include "dudo/support/error.hpp"
#include "io/checksum.hpp"
#include "io/files.hpp"

namespace dudo::network {
namespace {

constexpr std::uint32_t kFormatVersion = 1;
constexpr std::string_view kNetworkFile = "network";

std::string first_line(std::string_view what) { return "dudo " + std::string(what) + "\n"; }

/// Refuses any weight that is far larger than training makes.
template <class Weights>
void read_weights(FileReader& file, Weights& weights) {
  file.read_all(weights);
  file.require(std::ranges::all_of(weights, [](float weight) { return std::abs(weight) <= 500; }));
}

void write_trunk(FileWriter& file, const Network& network) {
  file.write<std::int32_t>(network.shape.width);
  file.write_all(network.weights);
}

Network read_trunk(FileReader& file, NetworkKind kind) {
  const auto width = file.read<std::int32_t>();
  file.require(Shape::allows(width));
  Network network(kind, width);
  read_weights(file, network.weights);
  return network;
}

template <NetworkKind kKind>
const std::shared_ptr<const TrainedNetwork>& loaded_once() {
  static const auto network = std::make_shared<const TrainedNetwork>(load(shipped_network(kKind)));
  return network;
}

}  // namespace

FileWriter start_file(std::string_view what, NetworkKind kind) {
  FileWriter file{first_line(what)};
  file.write(kFormatVersion);
  file.write(static_cast<std::uint32_t>(kind));
  return file;
}

std::string finish_file(FileWriter file) {
  file.write(io::fnv1a(file.buffer));
  return std::move(file.buffer);
}

OpenFile open_file(std::string_view bytes, std::string_view what, const std::string& name) {
  if (!bytes.starts_with(first_line(what))) {
    throw FileError(name + " is not a " + std::string(what) + " file");
  }
  const std::string refusal = name + " is damaged: its contents do not fit its kind";
  FileReader whole(bytes, refusal);
  const std::string_view checked = whole.take(bytes.size() - sizeof(std::uint64_t));
  if (whole.read<std::uint64_t>() != io::fnv1a(checked)) {
    throw FileError(name + " is damaged: its checksum does not match");
  }
  FileReader file(checked, refusal);
  file.take(first_line(what).size());
  if (const auto format = file.read<std::uint32_t>(); format != kFormatVersion) {
    throw FileError(name + " has format " + std::to_string(format) +
                    ", and this version of dudo reads format " + std::to_string(kFormatVersion));
  }
  const auto features = file.read<std::uint32_t>();
  for (const NetworkKind kind : {NetworkKind::kDeals, NetworkKind::kRanges}) {
    if (features == static_cast<std::uint32_t>(kind)) return {.kind = kind, .numbers = file};
  }
  throw FileError(name + " was trained on other features: it has version " +
                  std::to_string(features) + " of them, and this dudo has versions 2 and 3");
}

std::string to_bytes(const TrainedNetwork& network) {
  FileWriter file = start_file(kNetworkFile, network.kind());
  write_trunk(file, network.policy);
  if (network.kind() == NetworkKind::kRanges) file.write_all(network.equity.weights);
  if (network.others) write_trunk(file, *network.others);
  return finish_file(std::move(file));
}

TrainedNetwork load(const std::filesystem::path& path) {
  const std::string bytes = read_file(path);
  auto [kind, file] = open_file(bytes, kNetworkFile, path_text(path));
  TrainedNetwork network{.policy = read_trunk(file, kind)};
  if (kind == NetworkKind::kRanges) {
    read_weights(file, network.equity.weights);
    if (file.bytes_left() > 0) network.others = read_trunk(file, kind);
  }
  file.finish();
  return network;
}

const std::shared_ptr<const TrainedNetwork>& shipped(NetworkKind kind) {
  return kind == NetworkKind::kRanges ? loaded_once<NetworkKind::kRanges>()
                                      : loaded_once<NetworkKind::kDeals>();
}

}  // namespace dudo::network

std::filesystem::path dudo::shipped_network(NetworkKind kind) {
  return data_file(kind == NetworkKind::kRanges ? "master.network" : "master-deals.network");
}

const dudo::MatchEquity& dudo::master_equity() {
  return network::shipped(NetworkKind::kRanges)->equity;
}
