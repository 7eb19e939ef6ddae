#include "dudo/evaluate/action_values.hpp"

#include <algorithm>
#include <string>

#include "dudo/support/error.hpp"
#include "evaluate/response.hpp"

namespace dudo {

std::vector<ActionValue> action_values(const Strategy& strategy, int hand,
                                       std::span<const Rung> history) {
  const Round& round = strategy.round();
  const Player player = player_after(history.size());
  if (hand < 0 || hand >= round.hands(player).size()) {
    throw InputError("this player has no hand numbered " + std::to_string(hand));
  }
  const auto opposing = strategy.explicit_tree(other(player));
  const Poll never;
  std::vector<ActionValue> values;
  Response(round, player, *opposing, never).show(history, [&](const Turn& turn) {
    for (std::size_t action = 0; action < turn.actions.size(); ++action) {
      values.push_back({.rung = turn.actions[action], .value = turn.values_of(action)[hand]});
    }
  });
  std::ranges::stable_partition(values, [&](const ActionValue& action) {
    return action.rung != Choice::kChallenge && action.rung != round.spots().calza_rung();
  });
  return values;
}

}  // namespace dudo
