#pragma once

#include <cstdint>

#include "kernels/dispatch.hpp"
#include "kernels/sparse_tables.hpp"

namespace dudo::kernels {

/// Information sets are laid side by side in blocks of this many.
inline constexpr std::uint32_t kBlock = 16;

/// Blocks of information sets of one depth that have the same number of claims. A claim's slot is
/// `first_slot + (block * claims + claim) * kBlock + lane`.
struct Bucket {
  std::uint32_t first_infoset;
  std::uint32_t first_slot;
  std::uint32_t blocks;
  std::uint32_t claims;
  bool may_challenge;
};

/// One player's decisions. The first slots stand for earlier claims, which are decided elsewhere.
struct Decisions {
  const Bucket* buckets;  ///< By rising depth.
  std::uint32_t bucket_count;
  const std::uint32_t* parent;  ///< [infoset]: the slot of the hand's previous claim.
  float* challenge_regret;      ///< [infoset]
  float* regret;                ///< [slot]
  float* probability;           ///< [slot]
  float* reach_sum;             ///< [slot]
  float* work;                  ///< [slot]: gains on the way up, and reach on the way down.
};

/// A public node that ends in this player's claim.
struct OwnClaim {
  std::uint32_t node;
  std::uint32_t parent;
  std::uint32_t first_child;
  std::uint32_t first_entry;
  std::uint16_t entries;
  std::uint8_t children;
};

/// Where one player's slots lie in the public tree.
struct Claims {
  const OwnClaim* nodes;  ///< Parents before children.
  std::uint32_t node_count;
  const std::uint16_t* hand;  ///< [entry]
  const std::uint32_t* slot;  ///< [entry]
  const std::uint16_t* spot;  ///< [public node]: that of its showdown.
};

/// What positive and negative regrets are multiplied by before each update.
struct RegretRule {
  float discount;
  float negative;
};

/// A CFR update is the last two for the opponent, then the first two. The players meet only in
/// `masses`: for each public node, the reach by count with which one makes or challenges its claim.
struct RegretKernels {
  /// What each claim gains over challenging, if the hand then challenges any raise. It overwrites
  /// the opponent's `masses`.
  void (*gains)(const Side& side, const Claims& claims, CountTable* masses, float* work);
  void (*match_regrets)(const Decisions& decisions, RegretRule rule);
  /// Turns probabilities into reach, and adds that to the sums.
  void (*spread_reach)(const Decisions& decisions);
  void (*masses)(const Side& side, const Claims& claims, const float* work, CountTable* masses);
};

DUDO_DECLARE_KERNELS(RegretKernels, regret)

}  // namespace dudo::kernels
