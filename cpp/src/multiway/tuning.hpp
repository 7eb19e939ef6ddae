#pragma once

// Every constant of the method, tuned on rounds of three to six players with one to five six-faced
// dice each. None bears on whether a certificate is true.

namespace dudo::multiway {

struct Tuning {
  /// The tree changes between epochs.
  struct Epochs {
    double shortest = 4;
    double longest = 16;
    double share = 0.05;  ///< Of the iterations so far: early play changes fast.
  } epochs;

  struct Regrets {
    /// At iteration t, regrets are multiplied by (t / (t + 1))^discount_power.
    double discount_power = 0.1;
    double average_power = 16;  ///< The average weighs iteration t by t^(power - 1).
    /// Three players can chase each other in circles. A weak pull toward the average damps that.
    float damping = 0.03F;
  } regrets;

  struct Price {
    double move = 6e-3;    ///< What a new move must gain, times the iterations so far.
    double least_use = 5;  ///< A leaf goes if its move is rarer than this times the price,
    int grace_epochs = 3;  ///< but not before it is this old.
  } price;

  struct Floors {
    double safe_chance = 0.5;  ///< How often an opening must be true to start as a pass.
    /// After a pass the others count the opener's payoff against their own, at this rate. That
    /// deters a pass which is only a little better than the openings above the floor.
    double pass_penalty = 0.5;
    /// The floor drops by an opening when passes are this many times the estimated exploitability,
    double passes_per_gain = 6;
    double wait = 1.25;  ///< if the iterations have grown by this factor since it last did.
  } floors;

  struct Certifying {
    double improvement = 0.97;  ///< A certificate is due when the estimate falls by this factor,
    double wait = 1.25;         ///< or the iterations have grown by this one.
    double least_reach = 0.03;  ///< Of the estimate: rarer actions are not stored.
    /// Coarse probabilities store better, and serve down to this exploitability.
    double fine_below = 1e-3;
    int coarse_bits = 16;
    int fine_bits = 24;
  } certifying;

  double bytes_per_tree_byte = 2;  ///< With the certified strategy and its challenger.
  double bytes_per_thread = 3e6;   ///< With less of the tree, a thread costs more than it saves.
};

inline constexpr Tuning kTuning{};

}  // namespace dudo::multiway
