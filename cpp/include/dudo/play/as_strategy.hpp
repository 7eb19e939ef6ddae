#pragma once

#include "dudo/play/bot.hpp"
#include "dudo/strategy/policy.hpp"
#include "dudo/strategy/strategy.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo {

/// How a bot plays each seat of a round, at every history that its own claims can reach. The round
/// is the first of a match with its dice. Throws BotError, or TooLargeError before any long work.
Strategy strategy_from_bot(const Round& round, const Bot& bot, const Poll& poll = {});

/// A bot's play in a round. The bot must outlive the policy.
Policy policy_of(const Round& round, const Bot& bot);

}  // namespace dudo
