#include "dudo/lp/grown_regrets.hpp"

#include <algorithm>
#include <ranges>

namespace dudo {

std::array<std::vector<double>, 2> GrownRegrets::iterate(const RestrictedGame& game,
                                                         int iterations) {
  const std::size_t lines = std::max(game.rows(), game.columns());
  std::array<std::vector<double>, 2> means;
  for (const Player player : kPlayers) {
    Side& side = sides_[seat(player)];
    for (auto* by_line : {&side.regret, &side.weight, &side.challenge_regret, &side.total_weight,
                          &side.chance, &side.plan}) {
      by_line->resize(lines);
    }
    means[seat(player)].resize(game.sequences(player).size());
    replan(game, player);
  }
  for (int iteration = 0; iteration < iterations; ++iteration) {
    for (const Player player : kPlayers) {
      update(game, player);
      replan(game, player);
      auto mean = means[seat(player)].begin();
      for (const auto& sequence : game.sequences(player)) {
        *mean++ += sides_[seat(player)].plan[sequence.line] / iterations;
      }
    }
  }
  return means;
}

void GrownRegrets::update(const RestrictedGame& game, Player player) {
  Side& side = sides_[seat(player)];
  const auto& sequences = game.sequences(player);
  const std::vector<double>& theirs = sides_[seat(other(player))].plan;
  const bool opens = player == Player::kOpener;

  // Values are gains over challenging, for both sequences and information sets.
  std::vector<double> value(side.plan.size());
  std::vector<double> infoset_value(side.plan.size());
  for (const auto& raise : game.raises()) {
    const double gain = game.gain(raise);
    if (opens) {
      value[raise.column] += gain * theirs[raise.row];
    } else {
      value[raise.row] -= gain * theirs[raise.column];
    }
  }
  for (const auto& sequence : sequences | std::views::reverse) {
    const bool first = sequence.parent == RestrictedGame::kNone;
    if (first && opens) value[sequence.line] += game.opening_gain(sequence);
    const double share = side.chance[sequence.line] * value[sequence.line];
    infoset_value[sequence.infoset] += share;
    if (!first) value[sequences[sequence.parent].line] += share;
  }

  const auto accumulate = [](double& regret, double latest) {
    regret = std::max(0.0, regret + latest);
    return std::max(0.0, regret + latest);
  };
  for (std::size_t infoset = 0; infoset < infoset_value.size(); ++infoset) {
    side.total_weight[infoset] =
        accumulate(side.challenge_regret[infoset], -infoset_value[infoset]);
  }
  for (const auto& sequence : sequences) {
    const double latest = value[sequence.line] - infoset_value[sequence.infoset];
    side.weight[sequence.line] = accumulate(side.regret[sequence.line], latest);
    side.total_weight[sequence.infoset] += side.weight[sequence.line];
  }
}

void GrownRegrets::replan(const RestrictedGame& game, Player player) {
  Side& side = sides_[seat(player)];
  const auto& sequences = game.sequences(player);
  for (const auto& sequence : sequences) {
    const double weight = side.weight[sequence.line];
    double& chance = side.chance[sequence.line];
    chance = weight > 0 ? weight / side.total_weight[sequence.infoset] : 0;
    if (sequence.pin != RestrictedGame::kNone) chance = game.pinned_chance(sequence);
    const bool first = sequence.parent == RestrictedGame::kNone;
    side.plan[sequence.line] = first ? chance : chance * side.plan[sequences[sequence.parent].line];
  }
}

}  // namespace dudo
