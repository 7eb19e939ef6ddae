#pragma once

#include "dudo/multiway/strategy.hpp"
#include "dudo/support/parallel.hpp"
#include "multiway/node.hpp"

namespace dudo::multiway {

struct Rounding {
  int bits;            ///< Probabilities are multiples of 2^-bits.
  double least_reach;  ///< An action goes if a hand, once dealt, gets to take it less often.
};

/// The tree's average, as it is certified and stored.
MultiwayStrategy average_strategy(const KernelTables& tables, Node& root, Rounding rounding,
                                  int threads, const Poll& poll);

}  // namespace dudo::multiway
