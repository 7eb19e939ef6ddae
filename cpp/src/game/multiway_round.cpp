#include "dudo/game/multiway_round.hpp"

#include <numeric>
#include <string>
#include <utility>

#include "dudo/support/error.hpp"
#include "game/tallies.hpp"

namespace dudo {

MultiwayRound::MultiwayRound(const Rules& rules, std::span<const int> dice) {
  const auto players = static_cast<int>(dice.size());
  if (players < 3 || players > kMaxMultiwayPlayers) {
    throw InputError("a multiway round has 3 to " + std::to_string(kMaxMultiwayPlayers) +
                     " players, not " + std::to_string(dice.size()));
  }
  std::vector<Hands> hands;
  for (const int held : dice) hands.emplace_back(rules, held);
  const Ladder ladder(rules, std::accumulate(dice.begin(), dice.end(), 0));
  // Spots have calza if two players may call it.
  Rules for_two = rules;
  for_two.calza = rules.allows_calza(players);
  for_two.calza_players = 2;
  Tables tables{.rules = rules,
                .dice = {dice.begin(), dice.end()},
                .hands = std::move(hands),
                .ladder = ladder,
                .spots = Spots(for_two, ladder),
                .counts = {}};
  for (const Hands& held : tables.hands) {
    tables.counts.push_back(counts_by_tally(rules, tables.spots, held));
  }
  tables_ = std::make_shared<const Tables>(std::move(tables));
}

int MultiwayRound::total_dice() const {
  return std::accumulate(tables_->dice.begin(), tables_->dice.end(), 0);
}

double MultiwayRound::payoff(Seat seat, const Call& call) const {
  const Seats everyone = seat_bit(players()) - 1;
  return outcome_of(rules(), call, everyone).loser == seat ? -1 : 1.0 / (players() - 1);
}

double MultiwayRound::payoff_at(Seat seat, Seat mover, Spot spot, int count) const {
  const bool calza = spots().is_calza(spot);
  const Seat caller = calza ? mover : next(mover);
  return payoff(seat, {.claimant = previous(caller),
                       .caller = caller,
                       .quantity = ladder().claim(spots().rung(spot)).quantity,
                       .count = count,
                       .calza = calza});
}

}  // namespace dudo
