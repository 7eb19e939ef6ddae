#include "dudo/match/states.hpp"

#include <utility>

#include "dudo/game/outcome.hpp"

namespace dudo {

std::array<std::vector<Successor>, 2> successors(const Round& round) {
  std::array<std::vector<Successor>, 2> all;
  for (const Player loser : kPlayers) {
    for (int lost = 1; std::cmp_less_equal(lost, round.payoffs()[seat(loser)].size()); ++lost) {
      const Call call{
          .claimant = seat(loser), .caller = seat(other(loser)), .quantity = lost, .count = 0};
      const Outcome outcome = outcome_of(round.rules(), call, kBothSeats);
      const Player opens = kPlayers[outcome.opener(kBothSeats)];
      const auto left = [&](Player player) {
        return outcome.dice_after(seat(player), round.dice(player), round.dice(player));
      };
      all[seat(loser)].push_back(
          {.dice = {left(opens), left(other(opens))}, .same_opener = opens == Player::kOpener});
    }
  }
  return all;
}

}  // namespace dudo
