#pragma once

#include <span>
#include <vector>

#include "dudo/game/subgame.hpp"
#include "dudo/strategy/strategy.hpp"

namespace dudo {

/// A mix that one hand must play after one history. It binds the player to move there.
struct Pin {
  std::vector<Rung> history;
  int hand;
  std::vector<Choice> mix;
};

/// Throws InputError unless the pin is a mix of legal actions, for a hand and a turn of `subgame`.
void validate(const Subgame& subgame, const Pin& pin);

/// Throws InputError if `owner` breaks a pin where its own claims lead. Such a strategy proves
/// nothing about the pinned game.
void check_obeys(const Subgame& subgame, const Strategy& strategy, Player owner,
                 std::span<const Pin> pins);

}  // namespace dudo
