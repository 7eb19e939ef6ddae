#pragma once

#include <cstdint>
#include <vector>

#include "cfr/growing_tree.hpp"
#include "cfr/kernel_tables.hpp"
#include "cfr/known_play.hpp"
#include "cfr/tuning.hpp"
#include "support/aligned.hpp"
#include "support/thread_pool.hpp"

namespace dudo::cfr {

/// What one player's new entries must gain, and where they may be.
struct Prices {
  bool grows;
  float entry;  ///< In payoff to the whole strategy.
  GrowthPolicy policy;
  std::vector<std::uint8_t> may_start;  ///< By rung: whether at the root or a pass.
  int lowest_raise;                     ///< The lowest rung elsewhere.
  const KnownReach* known = nullptr;    ///< It is answered too.
};

/// Each hand's best move at the nodes where a player has a turn: a step, or `kNoCandidate`.
class Candidates {
 public:
  /// Finds them by a best response, over all hands, to the opponent's recent play, in which a move
  /// that a hand has no entry for costs a price. A move that is still the best is worth adding.
  Candidates(const GrowingTree& tree, const KernelTables& tables, Player player,
             const Prices& prices, ThreadPool& pool, const Poll& poll);

  /// By hand, or null if the node has none.
  [[nodiscard]] const std::uint8_t* at(NodeId node) const {
    return rows_.empty() ? nullptr : rows_[node];
  }

  /// Asks the cache for a row that is soon to be read. They lie in another order than the nodes.
  void prefetch(NodeId node) const {
    if (node >= rows_.size() || rows_[node] == nullptr) return;
    for (std::size_t at = 0; at < width_; at += kCacheLine) __builtin_prefetch(rows_[node] + at);
  }

 private:
  struct Job;
  class Search;

  std::size_t width_;
  std::vector<std::uint8_t*> rows_;  // By node.
  /// The rows, a few to a block, so that they fit the memory which the last epoch has freed.
  std::vector<std::vector<std::uint8_t>> blocks_;
};

}  // namespace dudo::cfr
