#pragma once

#include <span>
#include <vector>

#include "dudo/game/subgame.hpp"
#include "dudo/strategy/strategy.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo {

/// What each action earns each hand of the player to move after `history`, if the opponent follows
/// `strategy` and this player goes on with the best replies to it. A `Round` serves as a subgame.
///
/// It has a row for each hand and a column for each action id, with NaN where that is illegal.
/// Throws InputError if the strategy never makes the opponent's claims of `history`.
std::vector<double> action_values(const Subgame& subgame, const Strategy& strategy,
                                  std::span<const Rung> history, const Poll& poll = {});

}  // namespace dudo
