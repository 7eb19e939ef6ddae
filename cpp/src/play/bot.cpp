#include "dudo/play/bot.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "dudo/play/batched_bot.hpp"
#include "dudo/support/error.hpp"

namespace dudo {
namespace {

/// Loose enough for a network's single-precision output.
constexpr double kSumTolerance = 1e-5;

double checked_sum(const ActionMix& mix) {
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

void check_turn(const View& view) {
  const Position& position = view.position();
  if (position.end_rung() == 0) throw IllegalMoveError("the match is over");
  if (view.seat() != position.player()) {
    throw InputError("the view is seat " + std::to_string(view.seat()) + "'s, but it is seat " +
                     std::to_string(position.player()) + "'s turn");
  }
}

ActionMix checked_mix(const Position& position, ActionMix stated) {
  const double sum = checked_sum(stated);
  std::erase_if(stated, [](WeightedAction choice) { return choice.probability == 0; });
  std::ranges::stable_sort(stated, {}, [&](WeightedAction choice) -> int {
    if (choice.action.is_claim()) return position.ladder().rung(choice.action.claim());
    return position.ladder().size() + (choice.action.is_calza() ? 1 : 0);
  });
  ActionMix mix;
  for (const auto& [action, probability] : stated) {
    if (!position.is_legal(action)) position.refuse(action);
    if (mix.empty() || mix.back().action != action) mix.push_back({action, 0});
    mix.back().probability += probability;
  }
  for (WeightedAction& choice : mix) choice.probability = std::min(1.0, choice.probability / sum);
  return mix;
}

}  // namespace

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

ActionMix checked_probabilities(const Bot& bot, const View& view) {
  check_turn(view);
  ActionMix stated;
  bot.probabilities(view, stated);
  return checked_mix(view.position(), std::move(stated));
}

std::vector<ActionMix> checked_probabilities(const Bot& bot, std::span<const View> views) {
  std::ranges::for_each(views, check_turn);
  std::vector<ActionMix> mixes(views.size());
  const BatchedBot* batched = as_batched(&bot);
  if (batched != nullptr && !views.empty()) batched->probabilities_of(views, mixes);
  for (std::size_t row = 0; row < views.size(); ++row) {
    if (batched == nullptr) bot.probabilities(views[row], mixes[row]);
    mixes[row] = checked_mix(views[row].position(), std::move(mixes[row]));
  }
  return mixes;
}

}  // namespace dudo
