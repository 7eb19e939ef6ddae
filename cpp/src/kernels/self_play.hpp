#pragma once

#include <cstdint>

#include "kernels/dispatch.hpp"

namespace dudo::kernels {

/// Rounds are played side by side in blocks of this many, one turn of all of them at a time.
inline constexpr int kBlockRounds = 1024;

/// A player's *highest* is the step of the highest reply that its hand may raise, after its latest
/// move. It is sure to challenge any above. A uniform player has this one.
inline constexpr std::int32_t kAnyReply = 0xff;

/// The rounds of a block. A move's *step* is its rung plus one; step 0 is no move.
struct alignas(64) RoundBlock {
  static constexpr int kRoom = kBlockRounds + 16;  ///< The last vector may be written whole.

  std::int32_t hand[2][kBlockRounds];  ///< By seat, and by the round's place in the block.

  /// The rounds in play are kept together, so that every lane of a vector has work. Each is
  /// spot * kBlockRounds + its place, and in the top byte the `highest` of the waiting player.
  std::int32_t state[kRoom];
  /// By seat: the `replies` of the player's latest move.
  std::int32_t replies[2][kRoom];
  /// During a turn: where the column that each has picked starts, and what meets its threshold.
  std::uint32_t column_word[kBlockRounds];
  std::uint32_t fraction[kBlockRounds];

  /// Of each that has ended: (2 * spot + the seat whose turn it was) * kBlockRounds + its place.
  std::int32_t endings[kRoom];
  int in_play;
  int ended;
  bool is_uniform[2];  ///< Such a player needs no `replies`.
};

/// A column of the alias table of one hand's mix at one node. It holds all of both its moves, its
/// own and then its alias, so that one load serves a draw.
struct alignas(16) Column {
  std::uint32_t threshold;  ///< A draw below it takes the column's own move.
  /// Two bytes for each move, from the lowest: the step claimed, or 0 to challenge; and the
  /// `highest` after it.
  std::uint32_t steps;
  /// For each move: the mix that answers a reply is `mixes[replies + the reply's step]`.
  std::int32_t replies[2];
};

/// Column 0 is a sure challenge, and so is the mix 0.
struct MoveTable {
  const Column* columns;
  /// The low `size_bits` of a mix are its size less one, and the rest is its first column.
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
  /// Draws from an alias table of `mask + 1` columns, a power of two. A column holds its alias in
  /// the bits of `mask`, and its threshold in the others.
  void (*deal)(RoundBlock& block, int seat, std::uint64_t key, const std::int32_t* columns,
               std::int32_t mask);
  /// Puts so many dealt rounds before their opening. The responder starts with this `highest`, and
  /// the `replies` hand * (highest + 1). The opener's are its hand.
  void (*start)(RoundBlock& block, int rounds, std::int32_t highest);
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
