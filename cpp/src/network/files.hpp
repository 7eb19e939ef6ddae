#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "io/bytes.hpp"
#include "network/network.hpp"

namespace dudo::network {

// A file is a line that names its kind, its format's version and `kFeatureVersion` in 32 bits each,
// its numbers, and a checksum of all that.
using FileWriter = io::ByteWriter<>;
using FileReader = io::ByteReader<FileError>;

FileWriter start_file(std::string_view kind);
std::string finish_file(FileWriter file);

/// Checks all but the numbers, and gives a reader of those. The bytes must outlive it. Its errors
/// start with `name`.
FileReader open_file(std::string_view bytes, std::string_view kind, const std::string& name);

/// Refuses any weight that is far larger than training makes.
void read_weights(FileReader& file, Floats& weights);

/// For `data_file`.
inline constexpr std::string_view kShippedName = "master.network";

std::string to_bytes(const Network& network);
/// Throws FileError.
Network load(const std::filesystem::path& path);

}  // namespace dudo::network
