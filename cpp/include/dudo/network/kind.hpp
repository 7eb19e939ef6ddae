#pragma once

#include <cstdint>

namespace dudo {

/// What a network sees and how it is trained. The number is the version of its features in a file.
enum class NetworkKind : std::uint8_t {
  /// It sees one hand and plays it, and learns from single deals. It serves hands of any size.
  kDeals = 2,
  /// It sees what is public, plays all hands at once, and learns from ranges of them.
  kRanges = 3,
};

}  // namespace dudo
