#pragma once

#include <array>

#include "cfr/draft.hpp"
#include "cfr/pricing.hpp"
#include "cfr/tables.hpp"

namespace dudo::cfr {

/// Reshapes the tree between epochs: column generation, with the dense best response as its oracle.
/// It keeps its draft's memory from one call to the next.
class Growth {
 public:
  void reshape(GrowingTree& tree, const Tables& tables, const std::array<Prices, 2>& prices,
               Team& team, const Poll& poll);

 private:
  Draft draft_;
};

}  // namespace dudo::cfr
