#pragma once

#include "dudo/strategy/strategy.hpp"

namespace dudo {

/// `first`, but `player` plays as one who, before the round and in secret, picks `second` with
/// the chance `share`. Throws InputError unless that is from 0 to 1, and `second` fits the round.
Strategy mixture(const Strategy& first, const Strategy& second, Player player, double share);

}  // namespace dudo
