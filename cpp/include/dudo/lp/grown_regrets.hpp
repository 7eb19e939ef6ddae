#pragma once

#include <array>
#include <vector>

#include "dudo/lp/restricted_game.hpp"

namespace dudo {

/// Rough plans for a grown game, which show what its LP needs at a fraction of the LP's cost.
///
/// It is predictive CFR+ (Farina, Kroer and Sandholm, 2021) on the game's sequences. The regrets
/// carry over as the game grows. No payoff may be negative, so that opening beats a forfeit.
class GrownRegrets {
 public:
  /// Each player's mean realization plan over some more iterations. Every call is given one game.
  std::array<std::vector<double>, 2> iterate(const RestrictedGame& game, int iterations);

 private:
  struct Side {
    std::vector<double> regret;            // By sequence.
    std::vector<double> weight;            // By sequence: the regret, with the last one again.
    std::vector<double> challenge_regret;  // By information set.
    std::vector<double> total_weight;      // By information set.
    std::vector<double> chance;            // By sequence.
    std::vector<double> plan;              // By line.
  };

  void update(const RestrictedGame& game, Player player);
  void replan(const RestrictedGame& game, Player player);

  std::array<Side, 2> sides_;
};

}  // namespace dudo
