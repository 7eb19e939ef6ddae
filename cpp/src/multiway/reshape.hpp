#pragma once

#include <span>
#include <vector>

#include "multiway/growth.hpp"

namespace dudo::multiway {

struct Reshaping {
  std::vector<Candidate> candidates;
  float least_use = 0;      ///< A leaf goes if its move is made less often than this.
  float average_scale = 1;  ///< What is left of the averages.
};

/// The passes, and the lowest claim from the floor up wherever there is nothing to challenge.
Node initial_tree(const KernelTables& tables);

/// Gives a node exactly these moves, which rise by rung. Those that it had keep all below them.
void set_moves(const KernelTables& tables, Node& node, Seat mover,
               std::span<const Spots::Move> moves);

/// Adds and drops moves, by the reach that the tree holds, which must then be propagated anew.
/// Every mix starts again from its regrets. Gives the tree's bytes.
double reshape(const KernelTables& tables, Node& root, Reshaping reshaping);

}  // namespace dudo::multiway
