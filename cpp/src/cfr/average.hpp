#pragma once

#include "cfr/growing_tree.hpp"
#include "cfr/kernel_tables.hpp"

namespace dudo::cfr {

/// How an average strategy becomes a stored one.
struct Rounding {
  int bits;            ///< Probabilities are multiples of 2^-bits.
  double least_reach;  ///< Entries reached less often, with the odds of the hand, are left out.
};

/// Pinned mixes are written as they were given.
Tree average_strategy(const GrowingTree& tree, const KernelTables& tables, Player player,
                      Rounding rounding);

}  // namespace dudo::cfr
