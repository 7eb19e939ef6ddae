#pragma once

#include <array>
#include <vector>

#include "dudo/solve/grown_game.hpp"

namespace dudo {

/// Rough plans for a grown game, by the engine of `CfrSolver` and within its limits. The regrets
/// carry over as the game grows.
class GrownRegrets {
 public:
  /// Each player's mean realization plan over some more iterations. Every call is given one game.
  std::array<std::vector<double>, 2> iterate(const GrownGame& game, int iterations);

 private:
  class Visit;

  struct Side {
    std::vector<float> regret;            // By sequence.
    std::vector<float> probability;       // By sequence.
    std::vector<float> challenge_regret;  // By the line of the information set.
  };

  std::array<Side, 2> sides_;
  double iterations_ = 0;
};

}  // namespace dudo
