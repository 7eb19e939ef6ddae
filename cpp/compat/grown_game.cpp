#include "dudo/solve/grown_game.hpp"

#include <algorithm>

namespace dudo {

double GrownGame::gain(const Raise& raise) const {
  const std::vector<double>& payoffs = payoff_table().payoffs();
  return (payoffs[raise.after] - payoffs[raise.before]) * rolls(raise.after);
}

double GrownGame::opening_gain(const Sequence& opening) const {
  const int ending = PayoffTable::ending(round().spots().after(kStart, opening.rung));
  double gain = 0;
  for (int hand = 0; hand < round().hands(Player::kResponder).size(); ++hand) {
    const std::size_t showdown = payoff_table().index(Player::kOpener, ending, opening.hand, hand);
    gain += (payoff_table().payoffs()[showdown] + 1) * rolls(showdown);
  }
  return gain;
}

double GrownGame::pinned_chance(const Sequence& pinned) const {
  const auto& mix = pins()[pinned.pin].mix;
  const auto choice = std::ranges::find(mix, pinned.rung, &Choice::rung);
  return choice == mix.end() ? 0 : choice->probability;
}

double GrownGame::rolls(std::size_t showdown) const {
  const auto openers = round().hands(Player::kOpener).multiplicities();
  const auto responders = round().hands(Player::kResponder).multiplicities();
  return static_cast<double>(openers[showdown / responders.size() % openers.size()] *
                             responders[showdown % responders.size()]);
}

}  // namespace dudo
