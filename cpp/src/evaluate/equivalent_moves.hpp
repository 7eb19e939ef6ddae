#pragma once

#include <span>
#include <vector>

#include "dudo/strategy/tree.hpp"
#include "ranges/range.hpp"

namespace dudo {

/// By rung, for some `moves` from a node of the `opposing` tree: a lower one that is worth just the
/// same against the range `theirs`, or `kNoRung`. Moves are equivalent if the tree challenges
/// neither, and answers them alike: at one pass or, `with_copies`, in equal subtrees.
std::vector<Rung> find_equivalent_moves(const Spots& spots, std::span<const Spots::Move> moves,
                                        const Tree& opposing, NodeId node, const Range& theirs,
                                        bool with_copies);

}  // namespace dudo
