#pragma once

// The uniform strategy's claims say nothing about its hand, so against it only the spot
// matters, and one sweep over the spots takes the place of a tree.

#include <functional>

#include "dudo/game/subgame.hpp"

namespace dudo {

/// What `player` earns against the uniform strategy by playing it too.
double uniform_value(const Subgame& subgame, Player player);

/// What `player` earns against the uniform strategy by a best response.
double uniform_best_response_value(const Subgame& subgame, Player player);

/// Calls `see(hand, rung, value)` for each first action of a subgame, the challenge too, if its
/// player then goes on with the best replies to the uniform strategy.
void uniform_action_values(const Subgame& subgame,
                           const std::function<void(int, Rung, double)>& see);

}  // namespace dudo
