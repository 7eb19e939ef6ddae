#pragma once

#include <span>
#include <vector>

#include "dudo/strategy/strategy.hpp"

namespace dudo {

struct ActionValue {
  Rung rung;  ///< As in a `Choice`.
  double value;
};

/// What each legal action earns the player to move, who holds `hand` after a legal `history`, if
/// the opponent follows `strategy` and this player goes on with the best replies to it. The
/// opponent's hands are weighed by their odds and their reach. The claims come in rising order,
/// then the challenge, then calza.
///
/// It is empty if the strategy never makes the opponent's claims of `history`.
std::vector<ActionValue> action_values(const Strategy& strategy, int hand,
                                       std::span<const Rung> history);

}  // namespace dudo
