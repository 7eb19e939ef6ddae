#pragma once

#include <cstdint>

#include "dudo/train/trainer.hpp"

namespace dudo::train {

/// The settings of one update.
struct Pace {
  float step;
  float entropy;         ///< The bonus for mixing, in stakes for each nat.
  float stranger_share;  ///< Of the rounds of three or more players.
  bool bold_strangers;   ///< Whether they join the cautious ones.
  /// Of the new matches, kept for any full tables with the penalty `kShed`. It rewards being in a
  /// call and not staying out of one, so little carries over from the other rules.
  float shed_share;
  float outlook_step;
  float averaging;  ///< The share of the newest weights in the running mean.
};

Pace pace(const TrainingPlan& plan, double progress, std::uint64_t updates);

}  // namespace dudo::train
