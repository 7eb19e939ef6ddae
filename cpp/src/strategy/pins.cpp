#include "dudo/strategy/pins.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "dudo/strategy/ranges.hpp"
#include "dudo/support/error.hpp"

namespace dudo {
namespace {

/// How far two floating-point routes to one probability may differ.
constexpr double kRounding = 1e-9;

double chance_of(std::span<const Choice> mix, Rung rung) {
  const auto found = std::ranges::find(mix, rung, &Choice::rung);
  return found == mix.end() ? 0 : found->probability;
}

double largest_excess(std::span<const Choice> mix, std::span<const Choice> over) {
  double excess = 0;
  for (const Choice choice : mix) {
    excess = std::max(excess, choice.probability - chance_of(over, choice.rung));
  }
  return excess;
}

}  // namespace

void validate(const Subgame& subgame, const Pin& pin) {
  const Round& round = subgame.round();
  subgame.check_reaches(pin.history);
  const Spot spot = round.spots().after(pin.history);
  const bool legal = std::ranges::all_of(pin.mix, [&](Choice choice) {
    return choice.rung == Choice::kChallenge ? spot != kStart
                                             : round.spots().after(spot, choice.rung) != kNoSpot;
  });
  if (!legal || pin.hand < 0 || pin.hand >= round.hands(player_after(pin.history.size())).size()) {
    throw InputError("a pin has an illegal action or hand");
  }
}

void check_obeys(const Subgame& subgame, const Strategy& strategy, Player owner,
                 std::span<const Pin> pins) {
  const Round& round = subgame.round();
  std::vector<Choice> played;
  for (const Pin& pin : pins) {
    if (player_after(pin.history.size()) != owner) continue;
    const double arriving = reach(subgame, strategy, owner, pin.hand, pin.history);
    strategy.choices(pin.hand, pin.history, played);
    const double worst = std::max(largest_excess(played, pin.mix), largest_excess(pin.mix, played));
    if (worst * arriving <= kRounding) continue;
    std::string text = "the strategy does not obey the pin on the hand";
    for (const Face face : round.hands(owner).hand(pin.hand)) {
      text += ' ' + std::to_string(number(face));
    }
    text += pin.history.empty() ? " at the opening" : " after";
    for (const Rung rung : pin.history) text += ' ' + to_string(round.action(rung));
    throw InputError(text);
  }
}

}  // namespace dudo
