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

}  // namespace dudo
