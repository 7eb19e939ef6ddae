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
  const float* rate;            ///< [slot]: the share of each regret that counts.
  float* probability;           ///< [slot]
  float* reach_sum;             ///< [slot]
  float* work;                  ///< [slot]: gains on the way up, and reach on the way down.
};

/// A claim's entries are padded to whole quads, and claims are taken in batches. So no loop is as
/// short as one node, whose length the processor could not foresee.
inline constexpr std::uint32_t kQuad = 4;
inline constexpr std::uint32_t kBatch = 64;
/// A batch's claims count from 1. A quad that belongs to none brings no reach, and gains nothing.
inline constexpr std::uint8_t kNoClaim = 0;

/// A public node that ends in this player's claim.
struct OwnClaim {
  std::uint32_t node;
  std::uint32_t parent;
};

/// A child of such a node.
struct Raise {
  std::uint32_t node;
  std::uint32_t claim;  ///< Within the batch.
};

/// Where a batch's lists end.
struct Batch {
  std::uint32_t claims;
  std::uint32_t raises;
  std::uint32_t quads;
};

/// Where one player's slots lie in the public tree.
struct Claims {
  const Batch* batches;
  std::uint32_t batch_count;
  const OwnClaim* claims;  ///< Parents before children.
  const Raise* raises;
  const std::uint8_t* claim;  ///< [quad]: within the batch.
  const std::uint16_t* hand;  ///< [entry]
  const std::uint32_t* slot;  ///< [entry]: for padding, one that has no reach.
  const std::uint16_t* spot;  ///< [public node]: that of its showdown.
};

/// A CFR update is the last two for the opponent, then the first two. The players meet only in
/// `masses`: for each public node, the reach by count with which one makes or challenges its claim.
struct RegretKernels {
  /// What each claim gains over challenging, if the hand then challenges any raise. It overwrites
  /// the opponent's `masses`.
  void (*gains)(const Side& side, const Claims& claims, CountTable* masses, float* work);
  /// Regret matching+, with the old regrets multiplied by `discount`.
  void (*match_regrets)(const Decisions& decisions, float discount);
  /// Turns probabilities into reach, and adds that to the sums.
  void (*propagate_reach)(const Decisions& decisions);
  void (*masses)(const Side& side, const Claims& claims, const float* work, CountTable* masses);
};

DUDO_DECLARE_KERNELS(RegretKernels, regret)

}  // namespace dudo::kernels
