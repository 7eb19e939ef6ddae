#pragma once

#include <vector>

#include "cfr/forced_play.hpp"
#include "dudo/strategy/tree.hpp"

namespace dudo::cfr {

/// The `wanted` floor, or a lower one if the ranges make a claim below it worth challenging.
int floor_for_passes(const Subgame& subgame, int wanted);

/// The adversary's moves below the floor, at one of its turns. The kept player never challenges
/// them, so those that leave the same raises share one node. Pinned play has nodes of its own.
struct PassMoves {
  /// There are none off the forced play, where a claim has already reached the floor.
  PassMoves(const Spots& graph, const ForcedPlay* turn, int floor);

  /// For each pass, a spot that stands for it. The passes are the turn's first children.
  std::vector<Spot> spots;

  struct Move {
    Rung rung;
    NodeId pass;  ///< Its place among those children.
  };
  std::vector<Move> moves;
};

}  // namespace dudo::cfr
