#pragma once

#include <atomic>
#include <mutex>

#include "cfr/growing_tree.hpp"

namespace dudo::cfr {

/// The best certified tree of one player so far. Any thread may use it.
class BestTree {
 public:
  BestTree(Round round, Player owner);

  [[nodiscard]] Player owner() const { return owner_; }
  /// In the opener's payoff.
  [[nodiscard]] double bound() const { return owner_ == Player::kOpener ? +secured_ : -secured_; }
  [[nodiscard]] Tree tree() const;

  /// Certifies `tree`, and keeps it if it is the best. Returns what it secures for its owner, or
  /// minus infinity if stopped first.
  double offer(Tree tree, const Stopped& stopped = {});

 private:
  Round round_;
  Player owner_;
  mutable std::mutex mutex_;
  Tree tree_;
  std::atomic<double> secured_;
};

}  // namespace dudo::cfr
