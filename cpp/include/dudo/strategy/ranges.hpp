#pragma once

// What a strategy's claims say about the hands behind them. A `Round` serves as a subgame.

#include <span>
#include <vector>

#include "dudo/game/subgame.hpp"
#include "dudo/strategy/strategy.hpp"

namespace dudo {

/// The chance that `player`, with this hand, makes their own claims of `history` in the subgame. It
/// is 0 for a hand outside the subgame's range. The strategy must be for the same rules and dice.
double reach(const Subgame& subgame, const Strategy& strategy, Player player, int hand,
             std::span<const Rung> history);
/// The same for every hand.
std::vector<double> reach(const Subgame& subgame, const Strategy& strategy, Player player,
                          std::span<const Rung> history);

/// The odds of each of `player`'s hands, given their claims of `history`. Throws InputError if no
/// hand makes them.
std::vector<double> range(const Subgame& subgame, const Strategy& strategy, Player player,
                          std::span<const Rung> history);

}  // namespace dudo
