#include "dudo/strategy/ranges.hpp"

#include <numeric>
#include <string>

#include "dudo/support/error.hpp"

namespace dudo {

double reach(const Subgame& subgame, const Strategy& strategy, Player player, int hand,
             std::span<const Rung> history) {
  subgame.check_reaches(history);
  if (hand < 0 || hand >= std::ssize(subgame.range(player))) {
    throw InputError("this player has no hand numbered " + std::to_string(hand));
  }
  const Spots& spots = subgame.round().spots();
  const Tree& own = strategy.tree(player);
  double chance = subgame.range(player)[hand] > 0 ? 1 : 0;
  NodeId node = own.find(subgame.history());
  for (std::size_t turn = subgame.history().size(); turn < history.size(); ++turn) {
    node = own.child(node, history[turn]);
    if (player_after(turn) != player) continue;
    chance *= own.off_tree == OffTree::kUniform
                  ? uniform_chance(spots, spots.after(history.first(turn)))
                  : own.probability_of(node, hand);
  }
  return chance;
}

std::vector<double> reach(const Subgame& subgame, const Strategy& strategy, Player player,
                          std::span<const Rung> history) {
  const Strategy fitted = strategy.for_round(subgame.round());
  std::vector<double> chances(subgame.range(player).size());
  for (int hand = 0; hand < std::ssize(chances); ++hand) {
    chances[hand] = reach(subgame, fitted, player, hand, history);
  }
  return chances;
}

std::vector<double> range(const Subgame& subgame, const Strategy& strategy, Player player,
                          std::span<const Rung> history) {
  std::vector<double> odds = reach(subgame, strategy, player, history);
  for (std::size_t hand = 0; hand < odds.size(); ++hand) odds[hand] *= subgame.range(player)[hand];
  const double total = std::accumulate(odds.begin(), odds.end(), 0.0);
  if (total == 0) {
    throw InputError(std::string(player == Player::kOpener ? "the opener" : "the responder") +
                     " has no range here: with no hand does this strategy make their claims");
  }
  for (double& each : odds) each /= total;
  return odds;
}

}  // namespace dudo
