#include "dudo/game/match.hpp"

#include <numeric>
#include <string>
#include <utility>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

std::vector<Ladder> ladders_up_to(const Rules& rules, int total_dice) {
  std::vector<Ladder> ladders;
  for (int dice = 1; dice <= total_dice; ++dice) ladders.emplace_back(rules, dice);
  return ladders;
}

Rules palifico_rules(Rules rules) {
  rules.wild = std::nullopt;
  // If nobody may leave the opening's face, ordering by face makes the raises a run of rungs.
  if (rules.palifico_change == PalificoChange::kNever) rules.order = Order::kFace;
  rules.calza = false;
  rules.min_opening = 1;
  return rules;
}

}  // namespace

Match::Match(const Rules& rules, std::vector<int> dice) {
  if (dice.size() < 2 || dice.size() > kMaxPlayers) {
    throw InputError("players must be from 2 to " + std::to_string(kMaxPlayers) + ", not " +
                     std::to_string(dice.size()));
  }
  for (const int count : dice) validate_dice(count);
  const int total = std::reduce(dice.begin(), dice.end());
  const Rules special = palifico_rules(rules);
  tables_ = std::make_shared<const Tables>(Tables{
      .dice = std::move(dice),
      .plain = {.rules = rules, .ladders = ladders_up_to(rules, total)},
      .palifico = {.rules = special, .ladders = ladders_up_to(special, rules.palifico ? total : 0)},
      .wild_cancelled = rules.without_wild()});
}

}  // namespace dudo
