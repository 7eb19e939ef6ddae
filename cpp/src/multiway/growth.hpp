#pragma once

#include <vector>

#include "multiway/node.hpp"

namespace dudo::multiway {

/// A move that a seat would gain by, and that the tree lacks.
struct Candidate {
  const Node* at;
  Spots::Move move;
};

struct Candidates {
  double best_value;       ///< Of a best response that keeps to the floor, in 32-bit floats.
  double value_of_passes;  ///< What the opener earns in the rounds in which its average passes.
  std::vector<Candidate> moves;
};

/// The new moves that each earn `seat` more than `price`, against the reach that the tree holds.
Candidates find_candidates(const KernelTables& tables, Node& root, Seat seat, float price);

}  // namespace dudo::multiway
