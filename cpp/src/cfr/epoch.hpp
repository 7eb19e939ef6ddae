#pragma once

#include <array>
#include <vector>

#include "cfr/shard.hpp"
#include "support/thread_pool.hpp"

namespace dudo::cfr {

/// Some CFR iterations on a tree that does not change. The tree is cut into a trunk and
/// shards that fit a core's cache. The cuts depend on the tree alone, so no result depends on the
/// threads.
class Epoch {
 public:
  /// Lays out `tree`. `known` may be null.
  void begin(const KernelTables& tables, const GrowingTree& tree, const KnownGains* known,
             ThreadPool& pool, const Poll& poll);
  /// Each seat's regrets so far are multiplied by its discount.
  void iterate(const KernelTables& tables, std::array<float, 2> discounts, ThreadPool& pool);
  /// Writes the regrets back, and gives each entry's mean reach, or -1 where it was not live.
  /// It frees the shards, whose memory then serves growth.
  void end(GrowingTree& tree, std::vector<float>& mean_reach, ThreadPool& pool);

  /// The mean payoff of the iterations so far, for the opener.
  [[nodiscard]] double value(const KernelTables& tables) const {
    return tables.payoff(value_sum_ / iterations_);
  }
  /// The work of one iteration, in entries visited.
  [[nodiscard]] double cost() const;

 private:
  struct Branch {
    Shard shard;
    std::vector<float> gains;  // By input.
  };
  /// One thread's working space, which every branch that it serves finds in the cache.
  struct Workspace {
    Floats work;
    std::vector<kernels::CountTable> masses;

    void fit(const Shard& shard);
  };

  /// Gives the player's value before the update.
  double update(const KernelTables& tables, Player player, float discount, ThreadPool& pool);

  Shard trunk_;
  Workspace trunk_workspace_;
  Floats trunk_reach_;
  std::vector<Branch> branches_;
  std::vector<Workspace> workspaces_;
  double openers_share_ = 0;  // Of the value, from the opener's update.
  double value_sum_ = 0;
  int iterations_ = 0;
};

}  // namespace dudo::cfr
