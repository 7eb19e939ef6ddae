#include "dudo/play/bot.hpp"

#include <algorithm>
#include <utility>

#include "dudo/play/batched_bot.hpp"
#include "dudo/support/error.hpp"

namespace dudo {
namespace {

void check_turn(const View& view) {
  const Position& position = view.position();
  if (position.end_rung() == 0) throw IllegalMoveError("the match is over");
  if (view.seat() != position.player()) {
    throw InputError("the view is seat " + std::to_string(view.seat()) + "'s, but it is seat " +
                     std::to_string(position.player()) + "'s turn");
  }
}

}  // namespace

void BatchedBot::probabilities_by_hand(const Position& position, const Past& past,
                                       std::span<const Hand> hands,
                                       std::span<ActionMix> mixes) const {
  std::vector<View> views;
  views.reserve(hands.size());
  for (const Hand hand : hands) views.emplace_back(position, position.player(), hand, past);
  ask_together(*this, views, mixes);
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

ActionMix checked_probabilities(const Bot& bot, const View& view) {
  check_turn(view);
  ActionMix stated;
  bot.probabilities(view, stated);
  return checked_mix(view.position(), std::move(stated));
}

void ask_together(const Bot& bot, std::span<const View> views, std::span<ActionMix> mixes) {
  if (const BatchedBot* batched = as_batched(&bot)) {
    if (!views.empty()) batched->probabilities_of(views, mixes);
    return;
  }
  const bool reads_past = bot.reads_past();
  const auto is_alike = [&](const View& view) {
    return &view.position() == &views[0].position() &&
           (!reads_past || &view.past() == &views[0].past());
  };
  for (std::vector<Hand> hands; !views.empty(); hands.clear()) {
    while (hands.size() < views.size() && is_alike(views[hands.size()])) {
      hands.push_back(views[hands.size()].hand());
    }
    bot.probabilities_by_hand(views[0].position(), reads_past ? views[0].past() : kNoPast, hands,
                              mixes.first(hands.size()));
    views = views.subspan(hands.size());
    mixes = mixes.subspan(hands.size());
  }
}

std::vector<ActionMix> checked_probabilities(const Bot& bot, std::span<const View> views) {
  std::ranges::for_each(views, check_turn);
  std::vector<ActionMix> mixes(views.size());
  ask_together(bot, views, mixes);
  for (std::size_t row = 0; row < views.size(); ++row) {
    mixes[row] = checked_mix(views[row].position(), std::move(mixes[row]));
  }
  return mixes;
}

}  // namespace dudo
