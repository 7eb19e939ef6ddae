#pragma once

#include <vector>

#include "cfr/tables.hpp"

namespace dudo::cfr {

/// The first moves of a subgame that lie below a floor, if the `kept` player is the one who must
/// answer them. It never challenges them, so those that leave the same raises share one node.
struct Passes {
  Passes(const Tables& tables, Player kept, int wanted_floor);

  /// Lower than the one wanted, if some move below that needs a node of its own.
  int floor;
  /// The node that they follow. The subgame's history leads there in a line from the root.
  NodeId parent;
  /// For each pass, a spot that stands for it.
  std::vector<Spot> spots;

  struct Move {
    Rung rung;
    NodeId pass;
  };
  std::vector<Move> moves;
};

}  // namespace dudo::cfr
