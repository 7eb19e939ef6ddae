#pragma once

#include <span>
#include <vector>

#include "dudo/strategy/strategy.hpp"

namespace dudo {

/// What a hand does after `history`, by a tree that challenges with whatever it does not claim.
inline void tree_choices(const Tree& tree, int hand, std::span<const Rung> history,
                         std::vector<Choice>& mix) {
  mix.clear();
  double claimed = 0;
  if (const NodeId node = tree.find(history); node != kNoNode) {
    for (const NodeId child : tree.children(node)) {
      const double probability = tree.probability_of(child, hand);
      if (probability > 0) mix.push_back({tree.rung[child], probability});
      claimed += probability;
    }
  }
  if (claimed < 1 - kNegligible) mix.push_back({Choice::kChallenge, 1 - claimed});
}

}  // namespace dudo
