#include "dudo/play/multiway_bot.hpp"

#include "dudo/support/error.hpp"

namespace dudo {

void MultiwayBot::probabilities(const View& view, ActionMix& mix) const {
  const MultiwayRound& round = strategy_.round();
  const Position& position = view.position();
  bool fits = position.players_left() == round.players() && !position.palifico() &&
              position.match_rules() == round.rules();
  for (Seat own = 0, seat = position.opener(); fits && own < round.players(); ++own) {
    fits = position.dice(seat) == round.dice(own);
    seat = position.next_seat(seat);
  }
  if (!fits) throw InputError("this strategy is for a round with other dice or other rules");

  std::vector<Rung> history;
  position.for_each_claim(
      [&](Seat /*maker*/, Claim claim) { history.push_back(round.ladder().rung(claim)); });
  const Hands& hands = round.hands(round.seat_after(history.size()));
  std::vector<Choice> choices;
  strategy_.choices(hands.index(view.hand().faces()), history, choices);
  for (const auto [rung, probability] : choices) {
    mix.push_back(
        {rung == Choice::kChallenge ? Action::challenge() : round.action(rung), probability});
  }
}

}  // namespace dudo
