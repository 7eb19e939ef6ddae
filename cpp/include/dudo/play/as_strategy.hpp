#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "dudo/play/bot.hpp"
#include "dudo/strategy/policy.hpp"
#include "dudo/strategy/strategy.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo {

/// A bot in both seats of one round. A bot plays at a table, and may heed the dice with which its
/// match began, so the round is given a place in a match. The bot must outlive this.
class BotInRound {
 public:
  /// In the first round of a match with the round's dice.
  BotInRound(const Round& round, const Bot& bot);
  /// In a round of `match` that the seat `opener` opens. Throws InputError unless the match has
  /// two seats, the round's rules, and at least its dice.
  BotInRound(Round round, const Bot& bot, Match match, Seat opener = 0);

  [[nodiscard]] const Round& round() const { return round_; }
  [[nodiscard]] const Bot& bot() const { return *bot_; }
  /// Before the opening.
  [[nodiscard]] const Position& start() const { return start_; }
  /// What the player to move knows, with one of the round's hands.
  [[nodiscard]] View view(const Position& position, std::uint32_t hand) const {
    return {position, position.player(), hands_[seat(player_after(position.num_claims()))][hand]};
  }

 private:
  Round round_;
  const Bot* bot_;
  Match match_;
  Position start_;
  std::array<std::vector<Hand>, 2> hands_;
};

/// The bot's play at every history that its own claims can reach. Throws BotError, or
/// TooLargeError before any long work.
Strategy strategy_from_bot(const BotInRound& seated, const Poll& poll = {});
inline Strategy strategy_from_bot(const Round& round, const Bot& bot, const Poll& poll = {}) {
  return strategy_from_bot(BotInRound(round, bot), poll);
}

/// The bot's play, asked for as it is needed. The bot must outlive the policy.
Policy policy_of(BotInRound seated);
inline Policy policy_of(const Round& round, const Bot& bot) {
  return policy_of(BotInRound(round, bot));
}

}  // namespace dudo
