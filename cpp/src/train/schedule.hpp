#pragma once

#include <cstdint>

#include "dudo/train/trainer.hpp"

namespace dudo::train {

/// The settings of one update.
struct Hyperparameters {
  float step;
  float entropy;  ///< The bonus for mixing, in stakes for each nat.
  /// The cost of leaving the running mean's policy, in the same unit. Without it, self-play circles
  /// an equilibrium, and is easy to exploit wherever it stops.
  float kl_penalty;
  /// The bonus for the sum of the choices' logarithms. A choice's slope is in proportion to its
  /// chance, so without it one that has become rare stays so, however good it is.
  float barrier;
  /// The share of moves drawn from a flatter policy, so that rare claims get good answers too.
  float exploring;
  float naive_share;  ///< Of the rounds of three or more players.
  float equity_step;
  float averaging;  ///< The share of the newest weights in the running mean.
};

Hyperparameters hyperparameters_at(const TrainingPlan& plan, double progress,
                                   std::uint64_t updates);

}  // namespace dudo::train
