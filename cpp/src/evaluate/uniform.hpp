#pragma once

// The uniform strategy's claims say nothing about its hand, so against it only the spot
// matters, and one sweep over the spots takes the place of a tree.

#include "dudo/game/round.hpp"

namespace dudo {

/// What `player` earns against the uniform strategy by playing it too.
double uniform_value(const Round& round, Player player);

/// What `player` earns against the uniform strategy by a best response.
double uniform_best_response_value(const Round& round, Player player);

}  // namespace dudo
