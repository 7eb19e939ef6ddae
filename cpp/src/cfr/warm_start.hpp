#pragma once

#include "cfr/floor.hpp"
#include "cfr/growing_tree.hpp"
#include "dudo/strategy/strategy.hpp"

namespace dudo::cfr {

/// A run's initial tree with both trees of `start` added, as far as the floor allows. Every hand's
/// regrets are in the proportions of its mix, so play goes on from there.
GrowingTree warm_start(const KernelTables& tables, Player kept, Floor floor, const Strategy& start);

}  // namespace dudo::cfr
