#pragma once

#include "dudo/game/rules.hpp"

namespace dudo {

/// The order of claims, where all that go by quantity and then by some order of faces count as one.
inline Order order_family(const Rules& rules) {
  const bool doubles_wilds = rules.order == Order::kDudo || rules.order == Order::kPerudo;
  const bool by_quantity = rules.order == Order::kWildHigh || (doubles_wilds && !rules.wild);
  return by_quantity ? Order::kQuantity : rules.order;
}

}  // namespace dudo
