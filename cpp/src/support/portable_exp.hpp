#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace dudo {

/// e^x to five digits, with x clamped to [-40, 40]. Unlike the C library's, it gives the same bits
/// on every platform, so that a seed gives the same games.
inline float portable_exp(float x) {
  constexpr float kLog2OfE = 1.44269504F;
  constexpr float kLogOf2 = 0.693147181F;
  constexpr int kExponentBias = 127;
  x = std::clamp(x, -40.0F, 40.0F);
  const auto exponent = static_cast<std::int32_t>((x * kLog2OfE) + (kExponentBias + 0.5F));
  const float rest = x - (static_cast<float>(exponent - kExponentBias) * kLogOf2);
  const float square = rest * rest;
  const float series =
      (1 + rest) +
      (square * ((0.5F + (rest * (1.0F / 6))) + (square * ((1.0F / 24) + (rest * (1.0F / 120))))));
  return series * std::bit_cast<float>(exponent << 23);
}

}  // namespace dudo
