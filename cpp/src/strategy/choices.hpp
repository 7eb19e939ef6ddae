#pragma once

#include <span>
#include <vector>

#include "dudo/strategy/strategy.hpp"

namespace dudo {

/// Visits what a hand does at a node, which may be `kNoNode`: its claims by rising rung, and then
/// the challenge, with whatever it does not claim.
template <class Visit>
void for_each_choice(const Tree& tree, NodeId node, int hand, Visit visit) {
  double claimed = 0;
  if (node != kNoNode) {
    for (const NodeId child : tree.children(node)) {
      const double probability = tree.probability_of(child, hand);
      if (probability > 0) visit(Choice{tree.rung[child], probability});
      claimed += probability;
    }
  }
  if (claimed < 1 - kNegligible) visit(Choice{Choice::kChallenge, 1 - claimed});
}

/// The same after `history`, as a list.
inline void tree_choices(const Tree& tree, int hand, std::span<const Rung> history,
                         std::vector<Choice>& mix) {
  mix.clear();
  for_each_choice(tree, tree.find(history), hand, [&](Choice choice) { mix.push_back(choice); });
}

}  // namespace dudo
