#pragma once

#include <cstdint>
#include <vector>

#include "cfr/growing_tree.hpp"
#include "cfr/tables.hpp"
#include "cfr/tuning.hpp"
#include "support/team.hpp"

namespace dudo::cfr {

/// What one player's new entries must gain, and where they may be.
struct Prices {
  bool grows;
  float entry;  ///< In payoff to the whole strategy.
  Appetite appetite;
  float trust = 1;  ///< The share of a new node's gain that counts for the moves before it.
  std::vector<std::uint8_t> may_start;  ///< By rung: whether at the root or a pass.
  int lowest_raise;                     ///< The lowest rung elsewhere.
};

/// Each hand's best move at the nodes where a player has a turn: a step, or `kNoWish`.
class Wishes {
 public:
  /// Finds them by a best response, over all hands, to the opponent's recent play, in which a move
  /// that a hand has no entry for costs a price. What it still wishes for is worth adding.
  void find(const GrowingTree& tree, const Tables& tables, Player player, const Prices& prices,
            Team& team, const Poll& poll);

  /// By hand, or null if the node has none.
  [[nodiscard]] const std::uint8_t* at(NodeId node) const {
    return row_.empty() || row_[node] == kNoRow ? nullptr : &steps_[row_[node] * width_];
  }

 private:
  struct Job;
  class Search;
  static constexpr std::uint32_t kNoRow = UINT32_MAX;

  std::size_t width_ = 0;
  std::vector<std::uint32_t> row_;  // By node.
  std::vector<std::uint8_t> steps_;
};

}  // namespace dudo::cfr
