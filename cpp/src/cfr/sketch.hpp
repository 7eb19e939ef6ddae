#pragma once

#include <array>

#include "cfr/best_tree.hpp"
#include "cfr/tables.hpp"

namespace dudo::cfr {

/// A quick first answer for a round whose whole tree is tiny; for any other it does nothing.
/// Shrinking that tree is faster there than growing one, and one run serves both bounds.
void sketch(const Tables& tables, std::array<BestTree, 2>& best, const Stopped& stopped);

}  // namespace dudo::cfr
