#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "cfr/growing_tree.hpp"
#include "cfr/kernel_tables.hpp"
#include "cfr/known_play.hpp"
#include "kernels/regret.hpp"
#include "support/aligned.hpp"

namespace dudo::cfr {

/// A part of a tree, laid out for the vector kernels. It has only live nodes: those to which both
/// players have entries all the way, where a known opponent's claim counts as an entry.
///
/// A shard hangs from claims that are decided above it. Their entries are its *inputs*: a player's
/// first slots, through which reach comes in and gains go out. The *trunk* hangs from the roll of
/// the dice, and takes each of its *cuts* for a claim that is always challenged. The shard below a
/// cut gives what the raises add to that.
class Shard {
 public:
  /// Lays out the top of `tree`, down to the nodes that `is_cut`, and gives those that have more
  /// below them.
  std::vector<NodeId> lay_out_trunk(const KernelTables& tables, const GrowingTree& tree,
                                    const KnownGains* known,
                                    const std::function<bool(NodeId)>& is_cut);
  /// Lays out all that lies below some of the trunk's cuts.
  void lay_out_below(const KernelTables& tables, const GrowingTree& tree, const KnownGains* known,
                     const Shard& trunk, std::span<const NodeId> cuts);

  [[nodiscard]] NodeId source(NodeId node) const { return nodes_[node].source; }
  [[nodiscard]] std::size_t nodes() const { return nodes_.size(); }
  [[nodiscard]] std::size_t slots() const;
  /// For each input, its slot in the trunk; or in the trunk itself, its hand.
  [[nodiscard]] std::span<const std::uint32_t> inputs(Player player) const {
    return seats_[seat(player)].inputs;
  }
  /// The work of one iteration, in entries visited.
  [[nodiscard]] double cost() const;

  /// Fills `reach`, by slot, from that of the slots `above`, and adds it to the sums.
  void propagate_reach(Player player, const float* above, float* reach);
  /// What each of the player's claims gains against the other's reach. `gains` may be that array.
  void find_gains(const KernelTables& tables, Player player, const float* their_reach,
                  kernels::CountTable* masses, float* gains) const;
  /// Updates the regrets and the mixes, and leaves the inputs' gains in their slots.
  void match_regrets(Player player, float discount, float* gains);

  /// Writes the regrets back, and each entry's sum of reach times `share`.
  void write_back(GrowingTree& tree, float share, std::span<float> mean_reach) const;

 private:
  struct Node {
    NodeId source;
    NodeId parent;
    /// From 0 or 1 at a *stub*, which only stands for the parent of some cuts. The opener's claims
    /// have even depths.
    std::uint8_t depth;
    NodeId first_child = 0;
    std::uint8_t children = 0;
    std::uint32_t first_entry = 0;  ///< In its claimant's arrays.
    std::span<const Entry> entries;

    [[nodiscard]] Player claimant() const { return player_after(depth); }
  };
  struct Seat {
    std::vector<std::uint32_t> inputs;
    std::size_t entries = 0;  // Without the padding.
    std::vector<kernels::Bucket> buckets;
    std::vector<std::uint32_t> parent;
    Floats challenge_regret;
    Floats regret;
    Floats rate;
    Floats probability;
    Floats reach_sum;
    std::vector<float> known_gains;  // Empty if there are none.
    std::vector<kernels::Batch> batches;
    std::vector<kernels::OwnClaim> claims;
    std::vector<kernels::Raise> raises;
    std::vector<std::uint8_t> claim_of_quad;
    std::vector<std::uint16_t> hand;
    std::vector<std::uint32_t> slot;
    std::vector<std::uint32_t> infoset;  // By entry, as `hand` and `slot` are.

    /// It follows the inputs, and has no reach. Padding hangs from it.
    [[nodiscard]] std::uint32_t spare_slot() const {
      return static_cast<std::uint32_t>(inputs.size());
    }
  };

  void clear();
  NodeId add_stub(Player claimant, int spot, std::span<const Entry> entries);
  NodeId add_child(NodeId parent, NodeId source, int spot, std::span<const Entry> entries);
  void add_live_children(const GrowingTree& tree, const KnownGains* known, NodeId node);
  /// Lists a node for the kernels, and gives it room for its entries.
  void add_claim(NodeId node);
  void lay_out_claims(Player player);

  [[nodiscard]] bool decides(Player player, NodeId node) const;
  /// Orders information sets by depth, by whether they may challenge, and by number of claims.
  [[nodiscard]] std::size_t bucket_key(NodeId node, std::size_t claims) const;
  /// Sizes a player's arrays, and gives the bucket of each key.
  std::vector<kernels::Bucket> allocate(const GrowingTree& tree, Player player, int hands);
  void lay_out_decisions(const KernelTables& tables, const GrowingTree& tree, Player player);
  void lay_out_known(const GrowingTree& tree, const KnownGains& known);

  [[nodiscard]] kernels::Decisions decisions(Player player, float* work);
  [[nodiscard]] kernels::Claims claims(Player player) const;

  const kernels::RegretKernels* kernels_ = nullptr;
  std::vector<Node> nodes_;  // Parents before children.
  std::vector<std::uint16_t> spots_;
  NodeId first_decided_ = 0;  // The stubs and the cuts come before it.
  std::size_t most_claims_ = 0;
  std::array<Seat, 2> seats_;
};

}  // namespace dudo::cfr
