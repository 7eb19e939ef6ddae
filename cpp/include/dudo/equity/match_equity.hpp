#pragma once

#include <span>
#include <utility>

#include "dudo/game/position.hpp"
#include "dudo/match/states.hpp"

namespace dudo {

/// A seat's chance to win the match, between rounds. With two players left in a solved state it is
/// that state's value. Elsewhere it is an estimate from the dice.
class MatchEquity {
 public:
  explicit MatchEquity(StateBounds solved = {}) : solved_(std::move(solved)) {}

  /// `dice` has a count for every seat, and `opener` opens the next round.
  [[nodiscard]] double chance(const Rules& rules, std::span<const int> dice, Seat opener,
                              Seat seat) const;
  /// The chance at the start of the position's round.
  [[nodiscard]] double before(const Position& position, Seat seat) const;
  /// The chance once `call` has ended that round.
  [[nodiscard]] double after(const Position& position, const Call& call, Seat seat) const;

  /// The round of the last two players, paying from -1 for a lost match to +1 for a won one.
  /// Throws InputError if more are left.
  [[nodiscard]] Round round(const Position& position) const;

 private:
  StateBounds solved_;
};

}  // namespace dudo
