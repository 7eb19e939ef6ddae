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

/// The actions of one turn: for each, a row of regrets by hand and a row of mean reach.
struct Turn {
  float* regrets;
  float* averages;
  int actions;
};

/// How one iteration changes the regrets of a turn.
struct DenseRegretRule {
  float discount;  ///< What is left of a regret, which never goes below zero.
  float damping;   ///< The bonus for each unit by which the mix is short of the average.
};

/// CFR on dense rows, which are `side.padded_hands` long. Of `side`, only the counts are read.
struct MultiwayKernels {
  /// Adds to `sum` the value of each own count, against the masses by count of `others` seats,
  /// whose dice are `dice`. `slots` is one more than all the dice.
  void (*showdown)(const TotalTable& payoffs, int slots, const CountTable* const* masses,
                   const int* dice, int others, CountTable& sum);
  /// Updates regrets by the actions' `values`, a row for each, and adds the mix's value to `sum`.
  void (*regret)(const Side& side, Turn turn, const float* values, DenseRegretRule rule,
                 float* sum);
  /// Splits `reach` among the actions, a row of `parts` for each, in proportion to their
  /// regrets. A hand that has none takes the first action. Adds `weight` times each to its average.
  void (*split_by_regret)(const Side& side, Turn turn, const float* reach, float weight,
                          float* parts);
  /// The same by the averages, for each hand that has some.
  void (*split_by_average)(const Side& side, Turn turn, const float* reach, float* parts);
  /// Sums `reach` by count under each tally, and returns its total.
  float (*sum_reach)(const Side& side, const float* reach, CountTable* sums);
  /// Sets `gains` to the hands' odds times what `values` have over `best`, and returns their sum.
  float (*excess)(const Side& side, const float* odds, const float* values, const float* best,
                  float* gains);
  /// Multiplies `gains` by `shares`, and returns their sum.
  float (*share)(const Side& side, const float* shares, float* gains);
};

DUDO_DECLARE_KERNELS(MultiwayKernels, multiway)

}  // namespace dudo::kernels
