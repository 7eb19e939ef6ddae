#include "network/flat_file.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "dudo/support/error.hpp"
#include "support/files.hpp"

namespace dudo::network {
namespace {

constexpr std::uint32_t kFormatVersion = 1;
constexpr std::string_view kNetworkKind = "network";

std::string first_line(std::string_view kind) { return "dudo " + std::string(kind) + "\n"; }

/// FNV-1a.
std::uint64_t checksum(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

}  // namespace

FlatWriter::FlatWriter(std::string_view kind) : bytes_(first_line(kind)) {
  write(kFormatVersion);
  write<std::uint32_t>(kFeatureVersion);
}

std::string FlatWriter::finish() && {
  write(checksum(bytes_));
  return std::move(bytes_);
}

FlatReader::FlatReader(std::string_view bytes, std::string_view kind, std::string name)
    : name_(std::move(name)), rest_(bytes) {
  if (!bytes.starts_with(first_line(kind))) {
    throw FileError(name_ + " is not a " + std::string(kind) + " file");
  }
  std::uint64_t stored = 0;
  require(bytes.size() >= first_line(kind).size() + sizeof(stored));
  rest_.remove_suffix(sizeof(stored));
  std::memcpy(&stored, &bytes[rest_.size()], sizeof(stored));
  if (stored != checksum(rest_)) {
    throw FileError(name_ + " is damaged: its checksum does not match");
  }
  rest_.remove_prefix(first_line(kind).size());
  if (const auto format = read<std::uint32_t>(); format != kFormatVersion) {
    throw FileError(name_ + " has format " + std::to_string(format) +
                    ", and this version of dudo reads format " + std::to_string(kFormatVersion));
  }
  if (const auto features = read<std::uint32_t>(); features != kFeatureVersion) {
    throw FileError(name_ + " was trained on other features: it has version " +
                    std::to_string(features) + " of them, and this dudo has version " +
                    std::to_string(kFeatureVersion));
  }
}

void FlatReader::read_weights(Floats& weights) {
  read_all(weights);
  require(std::ranges::all_of(weights, [](float weight) { return std::abs(weight) <= 500; }));
}

void FlatReader::require(bool sound) const {
  if (!sound) throw FileError(name_ + " is damaged: its contents do not fit its kind");
}

std::string to_bytes(const Network& network) {
  FlatWriter file(kNetworkKind);
  file.write<std::int32_t>(network.shape.width);
  file.write_all(network.weights);
  return std::move(file).finish();
}

Network load(const std::filesystem::path& path) {
  const std::string bytes = read_file(path);
  FlatReader file(bytes, kNetworkKind, path_text(path));
  const auto width = file.read<std::int32_t>();
  file.require(Shape::allows(width));
  Network network(width);
  file.read_weights(network.weights);
  file.finish();
  return network;
}

}  // namespace dudo::network
