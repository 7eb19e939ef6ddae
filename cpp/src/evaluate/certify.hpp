#pragma once

#include "dudo/evaluate/best_response.hpp"
#include "support/team.hpp"

namespace dudo {

/// `certify`, on threads that the caller already has.
double certify(const Subgame& subgame, Player owner, const Tree& tree, std::span<const Pin> pins,
               Team& team, const Poll& poll);

}  // namespace dudo
