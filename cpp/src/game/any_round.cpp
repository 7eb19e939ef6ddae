#include "dudo/game/any_round.hpp"

#include <string>

#include "dudo/support/error.hpp"

namespace dudo {

std::vector<int> AnyRound::dice() const {
  std::vector<int> held(players());
  for (Seat seat = 0; seat < players(); ++seat) held[seat] = hands(seat).dice();
  return held;
}

void AnyRound::check_seat(Seat seat) const {
  if (seat >= 0 && seat < players()) return;
  throw InputError("a seat must be from 0 to " + std::to_string(players() - 1) + ", not " +
                   std::to_string(seat));
}

int AnyRound::action_id(int rung) const {
  const ActionIds ids = action_ids();
  if (rung < 0) return ids.challenge();
  return rung == spots().calza_rung() ? ids.calza() : ids.of(ladder().claim(rung));
}

Call AnyRound::call_at(Seat mover, Spot spot, int count) const {
  const bool calza = spots().is_calza(spot);
  const Seat caller = calza ? mover : (mover + 1) % players();
  return {.claimant = (caller + players() - 1) % players(),
          .caller = caller,
          .quantity = ladder().claim(spots().rung(spot)).quantity,
          .count = count,
          .calza = calza};
}

double AnyRound::payoff(Seat seat, const Call& call) const {
  return of_two() != nullptr ? of_two()->payoff(kPlayers[seat], call)
                             : multiway()->payoff(seat, call);
}

}  // namespace dudo
