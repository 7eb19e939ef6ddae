#pragma once

#include <vector>

#include "dudo/game/subgame.hpp"
#include "dudo/strategy/tree.hpp"

namespace dudo {

/// By rung, for the first moves of a subgame: a lower move that is worth just the same against the
/// `opposing` tree, or `kNoRung`. Moves are twins if the tree challenges neither, and answers them
/// alike: at one pass or, `with_copies`, in equal subtrees.
std::vector<Rung> find_twins(const Subgame& subgame, const Tree& opposing, bool with_copies);

}  // namespace dudo
