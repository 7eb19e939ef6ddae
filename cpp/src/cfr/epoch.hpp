#pragma once

#include <array>
#include <vector>

#include "cfr/shard.hpp"
#include "support/team.hpp"

namespace dudo::cfr {

/// A stretch of CFR iterations on a tree that does not change. The tree is cut into a trunk and
/// shards that fit a core's cache. The cuts depend on the tree alone, so no result depends on the
/// threads.
class Epoch {
 public:
  /// Lays out `tree`.
  void begin(const Tables& tables, const GrowingTree& tree, Team& team, const Poll& poll);
  void iterate(const Tables& tables, kernels::RegretRule rule, Team& team);
  /// Writes the regrets back, and gives each entry's mean reach, or -1 where it was not live.
  /// It frees the shards, whose memory then serves growth.
  void end(GrowingTree& tree, std::vector<float>& mean_reach, Team& team);

  /// The mean payoff of the iterations so far, for the opener.
  [[nodiscard]] double value(const Tables& tables) const {
    return tables.payoff(value_sum_ / iterations_);
  }
  /// The work of one iteration, in entries visited.
  [[nodiscard]] double cost() const;

 private:
  struct Branch {
    Shard shard;
    std::vector<float> gains;  // By inlet.
  };
  /// One thread's working space, which every branch that it serves finds in the cache.
  struct Bench {
    std::vector<float> work;
    std::vector<kernels::CountTable> masses;

    void fit(const Shard& shard);
  };

  /// Gives the player's value before the update.
  double update(const Tables& tables, Player player, kernels::RegretRule rule, Team& team);

  Shard trunk_;
  Bench trunk_bench_;
  std::vector<float> trunk_reach_;
  std::vector<Branch> branches_;
  std::vector<Bench> benches_;
  double value_sum_ = 0;
  int iterations_ = 0;
};

}  // namespace dudo::cfr
