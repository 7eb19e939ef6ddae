#include "dudo/equity/match_equity.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

// The chances are the softmax of the seats' scores, which are linear in the roots of the dice.
// These weights are fitted to matches between `master`s, and bench/advice.py measures their error.
constexpr double kOwnDice = 3.4;
constexpr double kNextPlayersDice = -0.3;  // The one who may challenge this seat's claims.
constexpr double kOwnDiceToShed = -2.1;

double strength(const Rules& rules, std::span<const int> dice, Seats seats, Seat seat) {
  if (dice[seat] == 0) return 0;
  const double own = std::sqrt(dice[seat]);
  if (rules.penalty == Penalty::kShed) return std::exp(kOwnDiceToShed * own);
  const double next = std::popcount(seats) > 2 ? std::sqrt(dice[first_seat(seats, seat + 1)]) : 0;
  return std::exp((kOwnDice * own) + (kNextPlayersDice * next));
}

Seats seats_with(std::span<const int> dice) {
  Seats seats = 0;
  for (Seat seat = 0; seat < std::ssize(dice); ++seat) seats |= dice[seat] > 0 ? seat_bit(seat) : 0;
  return seats;
}

}  // namespace

double MatchEquity::chance(const Rules& rules, std::span<const int> dice, Seat opener,
                           Seat seat) const {
  const auto players = static_cast<int>(dice.size());
  const Seats seats = seats_with(dice);
  if (const Seat won = winner_of(rules, seats, players); won != kNoSeat) return won == seat ? 1 : 0;
  if (dice[seat] == 0) return 0;
  const auto state = solved_.find({dice[opener], dice[first_seat(seats, opener + 1)]});
  if (std::popcount(seats) == 2 && state != solved_.end()) {
    const double value = (state->second.lower + state->second.upper) / 2;
    return (1 + (seat == opener ? value : -value)) / 2;
  }
  double total = 0;
  for (Seat each = 0; each < players; ++each) total += strength(rules, dice, seats, each);
  return strength(rules, dice, seats, seat) / total;
}

double MatchEquity::before(const Position& position, Seat seat) const {
  std::array<int, kMaxPlayers> room{};
  const std::span dice = std::span(room).first(position.players());
  for (Seat each = 0; each < position.players(); ++each) dice[each] = position.dice(each);
  return chance(position.rules(), dice, position.opener(), seat);
}

double MatchEquity::after(const Position& position, const Call& call, Seat seat) const {
  const Outcome outcome = outcome_of(position.rules(), call, position.seats_in());
  std::array<int, kMaxPlayers> room{};
  const std::span dice = std::span(room).first(position.players());
  for (Seat each = 0; each < position.players(); ++each) {
    dice[each] = outcome.dice_after(each, position.dice(each), position.starting_dice(each));
  }
  return chance(position.rules(), dice, outcome.opener(seats_with(dice), position.opener()), seat);
}

Round MatchEquity::round(const Position& position) const {
  if (position.players_left() != 2) throw InputError("this round has more than two players");
  const Rules& rules = position.match_rules();
  const std::array seats{position.opener(), position.next_seat(position.opener())};
  const auto payoff = [&](int caller, int surplus, bool calza) {
    const Call call{.claimant = seats[1 - caller],
                    .caller = seats[caller],
                    .quantity = 1,
                    .count = 1 + surplus,
                    .calza = calza};
    return (2 * after(position, call, seats[0])) - 1;
  };
  Payoffs payoffs;
  CalzaPayoffs calza{};
  for (const int caller : {0, 1}) {
    const int most = rules.penalty == Penalty::kDifference ? position.dice(seats[caller]) : 1;
    for (int lost = 1; lost <= most; ++lost) payoffs[caller].push_back(payoff(caller, lost, false));
    calza[caller] = {payoff(caller, 1, true), payoff(caller, 0, true)};
  }
  return {rules,
          {position.dice(seats[0]), position.dice(seats[1])},
          payoffs,
          rules.allows_calza(2) ? std::optional(calza) : std::nullopt};
}

}  // namespace dudo
