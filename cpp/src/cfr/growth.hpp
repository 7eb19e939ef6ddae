#pragma once

#include <array>

#include "cfr/growing_tree.hpp"
#include "cfr/pricing.hpp"
#include "cfr/tables.hpp"

namespace dudo::cfr {

/// Reshapes the tree between epochs: column generation, with the dense best response as its oracle.
/// It keeps its memory from one call to the next.
class Growth {
 public:
  void reshape(GrowingTree& tree, const Tables& tables, const std::array<Prices, 2>& prices,
               const Poll& poll);

 private:
  std::array<Wishes, 2> wishes_;
  GrowingTree next_;
};

}  // namespace dudo::cfr
