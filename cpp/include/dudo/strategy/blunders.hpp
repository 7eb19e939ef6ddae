#pragma once

#include "dudo/strategy/strategy.hpp"

namespace dudo {

/// The strategy, but wherever its own play leads, a hand that proves the last claim raises if it
/// can, and one that is sure of the best payoff by challenging does so. The result needs its own
/// certificate, as a raise can lose more dice than a lost challenge.
Strategy without_blunders(const Strategy& strategy);

}  // namespace dudo
