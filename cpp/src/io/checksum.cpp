#include "io/checksum.hpp"

#include <array>

namespace dudo::io {
namespace {

/// So many bytes are looked up at once, as none of those lookups waits for another.
constexpr std::size_t kCrcStride = 16;

/// By how many bytes follow it, what a byte adds to the remainder.
constexpr auto kCrcShares = [] {
  std::array<std::array<std::uint32_t, 256>, kCrcStride> shares{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t rest = byte;
    for (auto& by_byte : shares) {
      for (int bit = 0; bit < 8; ++bit) rest = (rest >> 1) ^ (rest % 2 == 1 ? 0xEDB88320 : 0);
      by_byte[byte] = rest;
    }
  }
  return shares;
}();

}  // namespace

std::uint32_t crc32(std::string_view bytes) {
  std::uint32_t rest = UINT32_MAX;
  for (; bytes.size() >= kCrcStride; bytes.remove_prefix(kCrcStride)) {
    std::uint32_t next = 0;
    for (std::size_t at = 0; at < kCrcStride; ++at, rest >>= 8) {
      next ^= kCrcShares[kCrcStride - 1 - at][static_cast<std::uint8_t>(rest ^ bytes[at])];
    }
    rest = next;
  }
  for (const char byte : bytes) {
    rest = kCrcShares[0][static_cast<std::uint8_t>(rest ^ byte)] ^ (rest >> 8);
  }
  return ~rest;
}

std::uint64_t fnv1a(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

}  // namespace dudo::io
