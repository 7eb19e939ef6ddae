#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "dudo/game/action.hpp"
#include "dudo/game/hands.hpp"
#include "dudo/game/ladder.hpp"
#include "dudo/game/outcome.hpp"
#include "dudo/game/rules.hpp"
#include "dudo/game/spots.hpp"

namespace dudo {

inline constexpr int kMaxMultiwayPlayers = 6;

/// One round of three to six players, which seat 0 opens. It pays -1 to the loser of the call, and
/// 1/(n-1) to each other player. It is immutable, and cheap to copy.
///
/// In its `spots()`, calza is a move of the player whose turn it is, after which the dice are
/// shown.
class MultiwayRound {
 public:
  /// Throws InputError unless there are three to six seats, with 1 to 10 dice each.
  MultiwayRound(const Rules& rules, std::span<const int> dice);

  [[nodiscard]] const Rules& rules() const { return tables_->rules; }
  [[nodiscard]] const Ladder& ladder() const { return tables_->ladder; }
  [[nodiscard]] const Spots& spots() const { return tables_->spots; }
  [[nodiscard]] int players() const { return static_cast<int>(tables_->hands.size()); }
  [[nodiscard]] bool has_calza() const { return rules().allows_calza(players()); }
  [[nodiscard]] const Hands& hands(Seat seat) const { return tables_->hands[seat]; }
  [[nodiscard]] int dice(Seat seat) const { return hands(seat).dice(); }
  [[nodiscard]] std::span<const int> dice() const { return tables_->dice; }
  [[nodiscard]] int total_dice() const;

  /// Who moves after `claims` claims.
  [[nodiscard]] Seat seat_after(std::size_t claims) const {
    return static_cast<Seat>(claims % tables_->hands.size());
  }
  [[nodiscard]] Seat next(Seat seat) const { return seat + 1 == players() ? 0 : seat + 1; }
  [[nodiscard]] Seat previous(Seat seat) const { return (seat == 0 ? players() : seat) - 1; }

  /// The claim on a rung, or calza on `spots().calza_rung()`.
  [[nodiscard]] Action action(int rung) const {
    return rung == spots().calza_rung() ? Action::calza() : ladder().claim(rung);
  }

  /// For each of a seat's hands, how many of its dice count under a tally of `spots()`.
  [[nodiscard]] std::span<const std::uint8_t> counts(Seat seat, int tally) const {
    return tables_->counts[seat][tally];
  }

  /// What `seat` earns by a call.
  [[nodiscard]] double payoff(Seat seat, const Call& call) const;
  /// The same when the round ends at a spot to which `mover` led, and `count` of all the dice count
  /// there: the next seat challenges the mover's claim, or the mover's move was calza.
  [[nodiscard]] double payoff_at(Seat seat, Seat mover, Spot spot, int count) const;

  friend bool operator==(const MultiwayRound& left, const MultiwayRound& right) {
    return left.rules() == right.rules() && left.tables_->dice == right.tables_->dice;
  }

 private:
  struct Tables {
    Rules rules;
    std::vector<int> dice;
    std::vector<Hands> hands;
    Ladder ladder;
    Spots spots;
    std::vector<std::vector<std::vector<std::uint8_t>>> counts;
  };
  std::shared_ptr<const Tables> tables_;
};

}  // namespace dudo
