#include "network/files.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "dudo/support/error.hpp"
#include "io/checksum.hpp"
#include "io/files.hpp"

namespace dudo::network {
namespace {

constexpr std::uint32_t kFormatVersion = 1;
constexpr std::string_view kNetworkKind = "network";

std::string first_line(std::string_view kind) { return "dudo " + std::string(kind) + "\n"; }

}  // namespace

FileWriter start_file(std::string_view kind) {
  FileWriter file{first_line(kind)};
  file.write(kFormatVersion);
  file.write<std::uint32_t>(kFeatureVersion);
  return file;
}

std::string finish_file(FileWriter file) {
  file.write(io::fnv1a(file.buffer));
  return std::move(file.buffer);
}

FileReader open_file(std::string_view bytes, std::string_view kind, const std::string& name) {
  if (!bytes.starts_with(first_line(kind))) {
    throw FileError(name + " is not a " + std::string(kind) + " file");
  }
  const std::string refusal = name + " is damaged: its contents do not fit its kind";
  FileReader whole(bytes, refusal);
  const std::string_view checked = whole.take(bytes.size() - sizeof(std::uint64_t));
  if (whole.read<std::uint64_t>() != io::fnv1a(checked)) {
    throw FileError(name + " is damaged: its checksum does not match");
  }
  FileReader file(checked, refusal);
  file.take(first_line(kind).size());
  if (const auto format = file.read<std::uint32_t>(); format != kFormatVersion) {
    throw FileError(name + " has format " + std::to_string(format) +
                    ", and this version of dudo reads format " + std::to_string(kFormatVersion));
  }
  if (const auto features = file.read<std::uint32_t>(); features != kFeatureVersion) {
    throw FileError(name + " was trained on other features: it has version " +
                    std::to_string(features) + " of them, and this dudo has version " +
                    std::to_string(kFeatureVersion));
  }
  return file;
}

void read_weights(FileReader& file, Floats& weights) {
  file.read_all(weights);
  file.require(std::ranges::all_of(weights, [](float weight) { return std::abs(weight) <= 500; }));
}

std::string to_bytes(const Network& network) {
  FileWriter file = start_file(kNetworkKind);
  file.write<std::int32_t>(network.shape.width);
  file.write_all(network.weights);
  return finish_file(std::move(file));
}

Network load(const std::filesystem::path& path) {
  const std::string bytes = read_file(path);
  FileReader file = open_file(bytes, kNetworkKind, path_text(path));
  const auto width = file.read<std::int32_t>();
  file.require(Shape::allows(width));
  Network network(width);
  read_weights(file, network.weights);
  file.finish();
  return network;
}

}  // namespace dudo::network
