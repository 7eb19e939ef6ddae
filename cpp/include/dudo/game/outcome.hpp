#pragma once

// What a call does. Tables, rounds and a match's states all take it from here.

#include <algorithm>
#include <bit>

#include "dudo/game/rules.hpp"

namespace dudo {

/// A place at a table, from 0.
using Seat = int;
inline constexpr Seat kNoSeat = -1;

/// A set of seats, with a bit for each.
using Seats = unsigned;
inline constexpr Seats kBothSeats = 0b11;

constexpr Seats seat_bit(Seat seat) { return 1U << static_cast<unsigned>(seat); }

/// The first of `seats` from `start` on, going round the table.
constexpr Seat first_seat(Seats seats, Seat start) {
  const Seats later = seats & (~0U << static_cast<unsigned>(start));
  return std::countr_zero(later != 0 ? later : seats);
}

/// A challenge, or calza, of a claim of `quantity` toward which `count` dice count.
struct Call {
  Seat claimant;
  Seat caller;
  int quantity;
  int count;
  bool calza = false;
};

struct Outcome {
  bool caller_right;
  Seat loser;       ///< The caller or the claimant, whichever was wrong. It may keep its dice.
  Seats affected;   ///< Those whose dice change,
  int change;       ///< each by this many.
  Seat opens_from;  ///< `kNoSeat` where the opening goes round the table.

  [[nodiscard]] constexpr int dice_after(Seat seat, int held, int starting_dice) const {
    return (affected & seat_bit(seat)) == 0 ? held : std::clamp(held + change, 0, starting_dice);
  }
  /// Who opens the next round, of those who then may.
  [[nodiscard]] constexpr Seat opener(Seats able, Seat last_opener) const {
    return first_seat(able, opens_from == kNoSeat ? last_opener + 1 : opens_from);
  }
};

/// What a call does to the dice of the `seats` that have any, and who opens next.
inline Outcome outcome_of(const Rules& rules, const Call& call, Seats seats) {
  const Verdict verdict = rules.judge(call.quantity, call.count);
  const bool right = call.calza ? call.count == call.quantity : !verdict.claim_holds;
  const Seat winner = right ? call.caller : call.claimant;
  const Seat loser = right ? call.claimant : call.caller;
  const Seats all_but_winner = seats & ~seat_bit(winner);
  const bool rotates = rules.next_opener == NextOpener::kRotate;
  Outcome outcome{.caller_right = right,
                  .loser = loser,
                  .affected = seat_bit(loser),
                  .change = -1,
                  .opens_from = rotates ? kNoSeat : call.caller};
  if (call.calza) {
    if (right && rules.calza_prize == CalzaPrize::kOthers) outcome.affected = all_but_winner;
    if (right && rules.calza_prize == CalzaPrize::kRegain) {
      outcome.affected = seat_bit(winner);
      outcome.change = 1;
    }
    return outcome;
  }
  outcome.change = -verdict.dice_lost;
  if (verdict.costs_everyone) outcome.affected = all_but_winner;
  if (rules.penalty == Penalty::kShed) outcome.affected = seat_bit(winner);
  if (rotates) return outcome;
  outcome.opens_from = rules.next_opener == NextOpener::kWinner ? winner : loser;
  if (rules.next_opener == NextOpener::kAfterLoser) ++outcome.opens_from;
  return outcome;
}

/// Who has won the match when `seats` of all the `players` have dice, or `kNoSeat`.
inline Seat winner_of(const Rules& rules, Seats seats, int players) {
  const Seats winners = rules.penalty == Penalty::kShed ? (seat_bit(players) - 1) & ~seats : seats;
  return winners != 0 && (winners & (winners - 1)) == 0 ? std::countr_zero(winners) : kNoSeat;
}

}  // namespace dudo
