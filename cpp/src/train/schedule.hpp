#pragma once

#include <cstdint>

#include "dudo/train/trainer.hpp"

namespace dudo::train {

/// The settings of one update.
struct Hyperparameters {
  float step = 0;
  float entropy = 0;  ///< The bonus for mixing, in stakes for each nat.
  /// The cost of leaving the running mean's policy, in the same unit. Without it, self-play circles
  /// an equilibrium, and is easy to exploit wherever it stops.
  float kl_penalty = 0;
  /// The bonus for the sum of the choices' logarithms. A choice's slope is in proportion to its
  /// chance, so without it one that has become rare stays so, however good it is.
  float barrier = 0;
  /// The share of moves drawn from a flatter policy, so that rare claims get good answers too.
  float exploring = 0;
  float naive_share = 0;    ///< Of the rounds that may seat naive players.
  float endgame_share = 0;  ///< Of those that are drawn with more weight on few dice.
  float equity_step = 0;
  float averaging = 0;  ///< The share of the newest weights in the running mean.
};

Hyperparameters hyperparameters_at(const TrainingPlan& plan, double progress,
                                   std::uint64_t updates);

}  // namespace dudo::train
