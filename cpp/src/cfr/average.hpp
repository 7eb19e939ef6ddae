#pragma once

#include "cfr/growing_tree.hpp"

namespace dudo::cfr {

/// How an average strategy becomes a stored one.
struct Rounding {
  int bits;            ///< Probabilities are multiples of 2^-bits.
  double least_reach;  ///< Entries reached less often, with the odds of the hand, are left out.
};

Tree average_strategy(const GrowingTree& tree, const Round& round, Player player,
                      Rounding rounding);

}  // namespace dudo::cfr
