#pragma once

#include <cstddef>

#include "dudo/strategy/strategy.hpp"

namespace dudo {

/// The strategy, but wherever its own play leads, a hand that proves the last claim raises if it
/// can, and one that is sure of the best payoff by challenging does so. The result needs its own
/// certificate, as a raise can lose more dice than a lost challenge.
Strategy without_blunders(const Strategy& strategy);

/// A tree that raises where `tree` would challenge a claim that the hand alone proves. It mends
/// the likeliest such cases, about `most` of them; with `only_off_tree`, just those at claims
/// that `tree` has no node for. The result needs its own certificate.
Tree raise_proved_claims(const Round& round, Player owner, const Tree& tree, std::size_t most,
                         bool only_off_tree);

}  // namespace dudo
