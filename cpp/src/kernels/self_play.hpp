#pragma once

#include <cstdint>

#include "kernels/dispatch.hpp"

namespace dudo::kernels {

/// Rounds are played side by side in blocks of this many, one turn of all of them at a time.
inline constexpr int kBlockRounds = 1024;

/// The rounds of a block. A move's *step* is its rung plus one; step 0 is no move.
struct alignas(64) RoundBlock {
  static constexpr int kRoom = kBlockRounds + 16;  ///< The last vector may be written whole.

  std::int32_t hand[2][kBlockRounds];  ///< By seat, and by the round's place in the block.

  /// The rounds in play are kept together, so that every lane of a vector has work.
  std::int32_t place[kRoom];
  std::int32_t spot[kRoom];
  /// By seat: the `steps` and the `replies` of the player's latest move.
  std::int32_t steps[2][kRoom];
  std::int32_t replies[2][kRoom];

  /// Of each that has ended: (2 * spot + the seat whose turn it was) * kBlockRounds + its place.
  std::int32_t endings[kRoom];
  int in_play;
  int ended;
  bool is_uniform[2];
};

/// One action of one hand at one node. The actions of a mix are consecutive, and are also the
/// columns of its alias table.
struct Move {
  /// The low byte is the alias's place in the mix, and the rest is the threshold.
  std::int32_t column;
  /// One byte each, from the lowest: the step claimed, or 0 to challenge; then the lowest and the
  /// highest step of a reply that the hand may raise. It challenges any other.
  std::int32_t steps;
  /// The mix that answers a reply is `mixes[replies + the reply's step]`.
  std::int32_t replies;
};

/// Move 0 is a sure challenge, and `mixes[0]` is 0. Move `1 + hand` is where that hand starts,
/// and there is one for each column of its dealing table.
struct MoveTable {
  const Move* moves;
  /// The low `size_bits` of a mix are its size less one, and the rest is its first move.
  const std::int32_t* mixes;
  unsigned size_bits;
};

/// Where moves lead. Without one, every higher step is a raise, and leads to the spot of its
/// number.
struct Graph {
  const std::int32_t* step;     ///< By spot: the step of the move that leads there.
  const std::int32_t* actions;  ///< By spot: how many there are, with the challenge.
  /// A row of `width` for each spot, which gives the next spot, or in its first place 0.
  const std::int32_t* by_step;
  const std::int32_t* by_action;
  std::int32_t width;
};

/// Each call draws once for each round, from `key` and the round's place in the block alone.
struct SelfPlayKernels {
  /// Puts so many rounds before their opening.
  void (*start)(RoundBlock& block, int rounds);
  /// Draws from an alias table of `mask + 1` columns, a power of two. A column holds its alias in
  /// the bits of `mask`, and its threshold in the others. `moves` is null for a uniform player.
  void (*deal)(RoundBlock& block, int seat, std::uint64_t key, const std::int32_t* columns,
               std::int32_t mask, const Move* moves);
  void (*open_uniformly)(RoundBlock& block, std::uint64_t key, const std::int32_t* spots,
                         int count);
  void (*answer_uniformly)(RoundBlock& block, int seat, std::uint64_t key, int top_step);
  void (*follow)(RoundBlock& block, int seat, std::uint64_t key, MoveTable table);
  void (*answer_uniformly_on)(const Graph& graph, RoundBlock& block, int seat, std::uint64_t key);
  void (*follow_on)(const Graph& graph, RoundBlock& block, int seat, std::uint64_t key,
                    MoveTable table);
};

DUDO_DECLARE_KERNELS(SelfPlayKernels, self_play)

}  // namespace dudo::kernels
