#include "dudo/game/bot.hpp"

#include <cmath>
#include <utility>

#include "dudo/support/error.hpp"

namespace dudo {

double checked_sum(const ActionMix& mix) {
  // Loose enough for a network's single-precision output.
  constexpr double kSumTolerance = 1e-5;
  double sum = 0;
  for (const auto& [action, probability] : mix) {
    if (probability < 0) {
      throw InputError("the probability of " + to_string(action) + " is " +
                       std::to_string(probability) + ", below 0");
    }
    sum += probability;
  }
  if (std::abs(sum - 1) <= kSumTolerance) return sum;
  throw InputError("the probabilities add up to " + std::to_string(sum) + ", not 1");
}

void Bot::probabilities_by_hand(const Position& position, const Past& past,
                                std::span<const Hand> hands, std::span<ActionMix> mixes) const {
  for (std::size_t row = 0; row < hands.size(); ++row) {
    ActionMix mix = std::move(mixes[row]);  // So that a hand at fault is left with none.
    probabilities({position, position.player(), hands[row], past}, mix);
    mixes[row] = std::move(mix);
  }
}

Action Bot::act(const View& view, Random& random, ActionMix& scratch) const {
  scratch.clear();
  probabilities(view, scratch);
  return sample(scratch, random);
}

Action sample(const ActionMix& mix, Random& random) {
  double draw = random.unit() * checked_sum(mix);
  Action drawn = mix.front().action;
  for (const auto& [action, probability] : mix) {
    if (probability > 0) drawn = action;
    draw -= probability;
    if (draw < 0) break;
  }
  return drawn;
}

}  // namespace dudo
