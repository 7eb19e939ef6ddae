#pragma once

#include "cfr/floor.hpp"
#include "cfr/growing_tree.hpp"
#include "dudo/strategy/strategy.hpp"

namespace dudo::cfr {

/// A run's seed with both trees of `start` grafted on, as far as the floor allows. Every hand's
/// regrets are in the proportions of its mix, so play goes on from there.
GrowingTree graft(const Tables& tables, Player kept, Floor floor, const Strategy& start);

}  // namespace dudo::cfr
