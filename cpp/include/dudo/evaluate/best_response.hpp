#pragma once

#include <span>
#include <vector>

#include "dudo/game/subgame.hpp"
#include "dudo/strategy/pins.hpp"
#include "dudo/strategy/strategy.hpp"
#include "dudo/support/limits.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo {

struct BestResponse {
  double value;       ///< For the player who responds.
  Strategy strategy;  ///< The given strategy, with that player's tree replaced.
};

/// The most that `player` can earn against the other player's tree, with perfect recall and every
/// legal action that the pins leave. It costs one pass over that tree.
double best_response_value(const Strategy& strategy, Player player, std::span<const Pin> pins = {},
                           const Poll& poll = {});
BestResponse best_response(const Strategy& strategy, Player player, const Poll& poll = {});

/// The same in a subgame. The strategy must fit its round, as `for_round` requires.
double best_response_value(const Subgame& subgame, const Strategy& strategy, Player player,
                           std::span<const Pin> pins = {}, const Poll& poll = {});
BestResponse best_response(const Subgame& subgame, const Strategy& strategy, Player player,
                           const Poll& poll = {});

/// More than floating-point arithmetic can misplace in a best response's value.
double rounding_margin(const Round& round);

/// The bound that one player's tree proves, in the opener's payoff: the lower for the opener and
/// the upper for the responder. It is rounded outward by more than any floating-point error.
/// A `Round` serves as a subgame. Any number of threads gives the same bits.
double certify(const Subgame& subgame, Player owner, const Tree& tree,
               std::span<const Pin> pins = {}, const Poll& poll = {}, int threads = 1);
Bounds certify(const Strategy& strategy, std::span<const Pin> pins = {}, const Poll& poll = {},
               int threads = 1);

}  // namespace dudo
