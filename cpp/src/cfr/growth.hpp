#pragma once

#include <array>

#include "cfr/kernel_tables.hpp"
#include "cfr/pricing.hpp"
#include "cfr/tree_rebuilder.hpp"

namespace dudo::cfr {

/// Reshapes the tree between epochs: column generation, with the dense best response as its oracle.
/// It keeps its rebuilder's memory from one call to the next.
class Growth {
 public:
  void reshape(GrowingTree& tree, const KernelTables& tables, const std::array<Prices, 2>& prices,
               ThreadPool& pool, const Poll& poll);

 private:
  TreeRebuilder rebuilder_;
};

}  // namespace dudo::cfr
