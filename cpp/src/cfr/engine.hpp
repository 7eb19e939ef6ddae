#pragma once

#include <array>
#include <utility>
#include <vector>

#include "cfr/epoch.hpp"
#include "cfr/growing_tree.hpp"
#include "cfr/growth.hpp"
#include "cfr/tuning.hpp"

namespace dudo::cfr {

/// What an epoch is to do.
struct EpochPlan {
  double after;  ///< The iterations before it.
  int iterations;
  std::array<double, 2> regret_powers;  ///< By seat. Both are as in `Tuning::Weights`.
  double average_power;
  float least_played;  ///< The reach below which an entry is idle.
};

struct EpochResult {
  double work;          ///< In entries visited, with the reshaping that follows.
  double value;         ///< The opener's mean payoff.
  float average_share;  ///< How far it moved the average.
};

/// Discounted CFR on a restricted game, which grows by priced best responses. If `poll` throws or
/// memory runs out, the tree is still whole.
class Engine {
 public:
  Engine(const KernelTables& tables, GrowingTree tree) : tables_(&tables), tree_(std::move(tree)) {}

  /// With `known` gains, the result's value is that against the adversary alone.
  EpochResult iterate(const EpochPlan& epoch_plan, ThreadPool& pool, const Poll& poll,
                      const KnownGains* known = nullptr);
  /// Adds each player's candidates at these prices, and drops what has gone unused.
  void reshape(const std::array<Prices, 2>& prices, ThreadPool& pool, const Poll& poll) {
    growth_.reshape(tree_, *tables_, prices, pool, poll);
  }

  [[nodiscard]] const GrowingTree& tree() const { return tree_; }
  void replace(GrowingTree tree) { tree_ = std::move(tree); }
  /// An estimate of all that work on this tree takes.
  [[nodiscard]] double bytes() const;
  /// Frees all but the tree.
  void shrink() { *this = Engine(*tables_, std::move(tree_)); }

 private:
  const KernelTables* tables_;
  GrowingTree tree_;
  Epoch epoch_;
  Growth growth_;
  std::vector<float> mean_reach_;
};

}  // namespace dudo::cfr
