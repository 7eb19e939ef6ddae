#include "dudo/evaluate/action_values.hpp"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>

#include "dudo/strategy/ranges.hpp"
#include "dudo/support/error.hpp"
#include "evaluate/response.hpp"
#include "evaluate/uniform.hpp"

namespace dudo {
namespace {

int id_of(const Round& round, Rung rung) {
  return (rung == Choice::kChallenge ? Action::challenge() : round.action(rung))
      .id(round.action_ids());
}

}  // namespace

std::vector<double> action_values(const Subgame& subgame, const Strategy& strategy,
                                  std::span<const Rung> history, const Poll& poll) {
  const Round& round = subgame.round();
  const Player player = player_after(history.size());
  const int hands = round.hands(player).size();
  Subgame::Ranges ranges;
  ranges[seat(player)].assign(hands, 1);
  ranges[seat(other(player))] = range(subgame, strategy, other(player), history);
  const Subgame here(round, {history.begin(), history.end()}, std::move(ranges));

  const std::size_t width = round.num_actions();
  std::vector<double> table(hands * width, std::numeric_limits<double>::quiet_NaN());
  const auto write = [&](int hand, Rung rung, double value) {
    table[(hand * width) + id_of(round, rung)] = value;
  };
  const Strategy fitted = strategy.for_round(round);
  const Tree& opposing = fitted.tree(other(player));
  if (opposing.off_tree == OffTree::kUniform) {
    uniform_action_values(here, write);
    return table;
  }
  Response response(round, player, opposing, poll);
  const Turn turn = response.first_turn(here);
  for (std::size_t action = 0; action < turn.actions.size(); ++action) {
    const auto values = turn.values_of(action);
    for (int hand = 0; hand < hands; ++hand) write(hand, turn.actions[action], values[hand]);
  }
  return table;
}

std::vector<ActionValue> action_values(const Strategy& strategy, int hand,
                                       std::span<const Rung> history) {
  const Round& round = strategy.round();
  const Player player = player_after(history.size());
  if (hand < 0 || hand >= round.hands(player).size()) {
    throw InputError("this player has no hand numbered " + std::to_string(hand));
  }
  if (std::ranges::max(reach(round, strategy, other(player), history)) == 0) return {};
  const std::vector<double> table = action_values(round, strategy, history);
  std::vector<ActionValue> values;
  const auto add = [&](Rung rung) {
    values.push_back({rung, table[(hand * round.num_actions()) + id_of(round, rung)]});
  };
  for (const auto move : round.spots().moves(round.spots().after(history))) add(move.rung);
  if (!history.empty()) add(Choice::kChallenge);
  std::ranges::stable_partition(
      values, [&](const ActionValue& action) { return action.rung != round.spots().calza_rung(); });
  return values;
}

}  // namespace dudo
