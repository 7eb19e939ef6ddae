#include "io/checksum.hpp"

#include <array>

namespace dudo::io {

std::uint32_t crc32(std::string_view bytes) {
  static constexpr auto kTable = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
      std::uint32_t rest = byte;
      for (int bit = 0; bit < 8; ++bit) rest = (rest >> 1) ^ (rest % 2 == 1 ? 0xEDB88320 : 0);
      table[byte] = rest;
    }
    return table;
  }();
  std::uint32_t rest = UINT32_MAX;
  for (const char byte : bytes) rest = kTable[static_cast<std::uint8_t>(rest ^ byte)] ^ (rest >> 8);
  return ~rest;
}

std::uint64_t fnv1a(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

}  // namespace dudo::io
