#pragma once

#include <array>

#include "dudo/game/rules.hpp"
#include "kernels/showdown.hpp"

namespace dudo {

/// A number for each count of a player's dice toward a claim, padded for the kernels.
using ByCount = std::array<double, kernels::kCountSlots>;

inline ByCount& operator-=(ByCount& left, const ByCount& right) {
  for (int count = 0; count <= kMaxDice; ++count) left[count] -= right[count];
  return left;
}

}  // namespace dudo
