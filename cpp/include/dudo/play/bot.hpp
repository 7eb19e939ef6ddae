#pragma once

#include <stdexcept>

#include "dudo/game/bot.hpp"

namespace dudo {

/// A bot threw, or played an illegal move. The message has its name, the position and any seed,
/// and the cause is a nested exception.
class BotError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The mix with each action once, in the order of `legal_actions`, and none of probability 0.
/// Throws InputError unless it is a distribution of legal actions.
ActionMix checked_mix(const Position& position, ActionMix stated);

/// A bot's checked mix. Throws InputError, too, unless it is the view's turn.
ActionMix checked_probabilities(const Bot& bot, const View& view);

}  // namespace dudo
