#pragma once

#include <cstdint>

#include "kernels/dispatch.hpp"
#include "kernels/sparse_tables.hpp"

namespace dudo::kernels {

/// The most hands that a seat may have.
inline constexpr int kMostHands = 4368;

/// A payoff for each count of six players' dice, with room for a vector to overrun.
struct alignas(64) TotalTable {
  float at[64];
};

/// The actions of one turn: for each, three rows by hand.
struct Turn {
  float* regrets;
  float* averages;  ///< Of the reach.
  float* mix;       ///< The chance that the action is played now.
  int actions;
};

/// How one iteration changes the regrets of a turn.
struct DenseRegretRule {
  float discount;  ///< What is left of a regret, which never goes below zero.
  float damping;   ///< The bonus for each unit by which the mix is short of the average.
};

/// CFR on dense rows, which are `side.padded_hands` long. Of `side`, only the counts by tally
/// are read.
struct MultiwayKernels {
  /// Adds to `sum` the value of each own count, against the masses by count of `others` seats,
  /// whose dice are `dice`. `slots` is one more than all the dice.
  void (*showdown)(const TotalTable& payoffs, int slots, const CountTable* const* masses,
                   const int* dice, int others, CountTable& sum);
  /// Adds the mix's value to `sum`, given the actions' `values`, a row for each. Then updates the
  /// regrets, and sets the mix by what they would be if this iteration came once more.
  void (*regret)(const Side& side, Turn turn, const float* values, DenseRegretRule rule,
                 float* sum);
  /// Scales the averages, and sets the mix by the regrets alone. A hand that has none takes the
  /// first action.
  void (*restart)(const Side& side, Turn turn, float average_scale);
  /// Sets `part` to `reach` times one action's `mix`, adds `weight` times that to its `averages`,
  /// and returns its sum.
  float (*take_action)(const Side& side, const float* reach, const float* mix, float weight,
                       float* averages, float* part);
  /// Sets `mix`, a row for each action, by the averages. A hand that has none goes by its regrets.
  void (*average_mix)(const Side& side, Turn turn, float* mix);
  /// Sums the `reach` of hands of so many `dice` by count, under each tally whose bit is set.
  void (*sum_reach)(const Side& side, int dice, const float* reach, unsigned tallies,
                    CountTable* by_tally);
  /// Sets `gains` to the hands' odds times what `values` have over `best`, and returns their sum.
  float (*excess)(const Side& side, const float* odds, const float* values, const float* best,
                  float* gains);
  /// Multiplies `gains` by `shares`, and returns their sum.
  float (*share)(const Side& side, const float* shares, float* gains);
};

DUDO_DECLARE_KERNELS(MultiwayKernels, multiway)

}  // namespace dudo::kernels
