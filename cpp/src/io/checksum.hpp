#pragma once

#include <cstdint>
#include <string_view>

namespace dudo::io {

/// As in zip and zlib. It guards each section of a flat solution.
std::uint32_t crc32(std::string_view bytes);

/// FNV-1a in 64 bits. It guards a network's file and a training checkpoint.
std::uint64_t fnv1a(std::string_view bytes);

}  // namespace dudo::io
