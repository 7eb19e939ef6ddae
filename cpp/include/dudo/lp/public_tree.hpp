#pragma once

#include <cstdint>
#include <vector>

#include "dudo/game/spots.hpp"

namespace dudo {

/// Every legal history of moves, level by level. Node 0 is the empty history, and a node's
/// children are consecutive and rise by rung. Calza is a leaf.
struct PublicTree {
  /// Throws TooLargeError if the tree would not fit in memory.
  explicit PublicTree(const Spots& spots);
  /// The claims alone, as if there were no calza and no wild face could be cancelled.
  explicit PublicTree(const Ladder& ladder) : PublicTree(Spots(Rules{}, ladder)) {}

  std::vector<std::int32_t> parent{-1};
  std::vector<Rung> rung{kNoRung};
  std::vector<std::int8_t> depth{0};
  std::vector<std::int32_t> first_child;  ///< One more than there are nodes.
  std::vector<Spot> spot{kStart};
};

}  // namespace dudo
