#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cfr/growing_tree.hpp"
#include "cfr/tables.hpp"
#include "kernels/regret.hpp"

namespace dudo::cfr {

/// A stretch of CFR iterations on a tree that does not change, laid out for the vector kernels.
/// Only the live part is laid out: the nodes to which both players have entries all the way.
class Epoch {
 public:
  /// Lays out `tree`, reusing the memory of the last epoch.
  void begin(const Tables& tables, const GrowingTree& tree);
  void iterate(const Tables& tables, kernels::RegretRule rule);
  /// Writes the regrets back, and gives every entry's mean reach over the epoch.
  void end(const Tables& tables, GrowingTree& tree, std::vector<float>& mean_reach) const;

  /// The mean payoff of the iterations so far, for the opener.
  [[nodiscard]] double value(const Tables& tables) const {
    return tables.payoff(value_sum_ / iterations_);
  }
  /// The work of one iteration, in entries visited.
  [[nodiscard]] double cost() const;

 private:
  struct Seat {
    std::vector<kernels::Bucket> buckets;
    std::vector<std::uint32_t> parent;
    std::vector<float> challenge_regret;
    std::vector<float> regret;
    std::vector<float> probability;
    std::vector<float> reach_sum;
    std::vector<kernels::OwnClaim> nodes;
    std::vector<std::uint16_t> hand;
    std::vector<std::uint32_t> slot;
    std::vector<std::uint32_t> infoset;  // By entry, as `slot` is.
  };

  void find_live_nodes(const GrowingTree& tree);
  [[nodiscard]] bool decides(Player player, NodeId live) const;
  /// Orders information sets by depth, by whether they may challenge, and by number of claims.
  [[nodiscard]] std::size_t bucket_key(NodeId live, std::size_t claims) const;
  /// Sizes a player's arrays, and gives the bucket of each key.
  std::vector<kernels::Bucket> allocate(const Tables& tables, const GrowingTree& tree,
                                        Player player);
  void lay_out(const Tables& tables, const GrowingTree& tree, Player player);
  [[nodiscard]] kernels::Decisions decisions(Player player);
  [[nodiscard]] kernels::Claims claims(Player player) const;
  void publish(const Tables& tables, Player player, float weight);

  const kernels::RegretKernels* kernels_ = nullptr;
  // The live nodes, level by level.
  std::vector<NodeId> source_;
  std::vector<NodeId> first_child_;
  std::vector<NodeId> parent_;
  std::vector<std::uint8_t> depth_;
  std::vector<std::uint16_t> spot_;
  std::vector<kernels::CountTable> masses_;

  std::array<Seat, 2> seats_;
  std::vector<float> work_;
  std::size_t most_claims_ = 0;
  double value_sum_ = 0;
  int iterations_ = 0;
};

}  // namespace dudo::cfr
