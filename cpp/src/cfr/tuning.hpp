#pragma once

// Every constant of the method, tuned on rounds of one to five six-faced dice each. None bears on
// whether a bound is true.

#include <cstddef>

namespace dudo::cfr {

/// How readily one player's part of the tree changes.
struct GrowthPolicy {
  float node_factor;  ///< How much dearer a move is that no hand makes yet,
  float safe_factor;  ///< and how much more, if the last claim is surely true.
  float least_reach;  ///< A hand counts as getting to its entries at least this often.
  int idle_epochs;    ///< An entry goes once it has been idle this long,
  float stale_share;  ///< unless it still has this share of its information set's average.
};

struct Tuning {
  struct Epochs {
    double shortest = 4;
    double share = 0.1;  ///< Of the iterations so far: early play changes fast.
    double usual = 16;
    double per_root_of_hands = 2;  ///< With few hands reshaping is cheap, and pays more often.
    /// Entries that come and go keep the average from settling, so late epochs lengthen again.
    double late_share = 1.0 / 35;
    double longest = 64;
    double reshaping_cost = 20;  ///< In iterations over the whole tree.
    double node_cost = 4;        ///< In entries.
  } epochs{};

  /// Later iterations count for more, as in Brown and Sandholm's discounted CFR (2019).
  struct Weights {
    /// Iteration t's regrets are weighted by a power of t. The adversary's is high, so it turns
    /// quickly. The kept player's is low, so its steps shrink, which steadies its average.
    double adversary_regret = 1.4;
    double kept_regret = 0.3;
    /// A mean weighs iteration t by t^(power - 1): for the play that growth answers, and for the
    /// strategy that is certified.
    double recent = 50;
    double average = 14;
  } weights{};

  /// A claim gathers regret at a rate that follows its recent share of the hand's play. So noise
  /// seldom wakes an unused claim, and a new one is tried gently while it has no answers yet.
  struct Rates {
    float least = 0.07F;
    float full_share = 0.1F;  ///< From here up the rate is 1.
  } rates{};

  struct Cycles {
    double first_iterations = 300;
    double first_error = 7e-3;      ///< What they leave, in payoffs from -1 to 1.
    double least_iterations = 150;  ///< However loose the target.
    double growth = 2.5;            ///< A cycle that leaves room for less than this is the last.
    double settling_share = 0.45;   ///< Of the iterations spent exploring on this floor.
    double longest_settling = 2;    ///< As a share of the cycle's exploring.
    double shortest_last = 0.7;     ///< As a share of the cycle before.
    double certificates_per_settling = 10;
    double nearly_full = 0.8;  ///< Of the memory limit; the adversary needs room to settle.
    double last_steps = 2.5;   ///< With room for fewer steps, each is certified.
  } cycles{};

  /// Fitted on five dice each. Lengths are multiples of the work done on the present floor.
  struct Forecasts {
    double convergence = 1.8;  ///< The power of the iterations by which the unsettled error falls.
    double size_per_rung = 1.5;
    double loss_per_rung = 0.5;
    double unsettled_per_rung = 1.15;
    int most_rungs = 3;   ///< In one step.
    int blind_rungs = 2;  ///< What a blind claim counts for.
    /// Of what both floors lose, a run's own is taken to lose half, or as little as this if its
    /// last step down gained little.
    double least_share_of_loss = 0.2;
    double margin = 0.9;      ///< A cycle aims at this share of the target,
    double least_cut = 0.85;  ///< and at most at this share of the error.
    double least_growth = 1.3;
    double least_growth_if_lower = 2;  ///< A larger tree says little of its floor before this.
    double growth = 5;
    /// With time for fewer cycles than this, one that will not meet the target takes all of it.
    double least_cycles_in_time = 2;
    double longest_last_cycle = 16;  ///< If it should meet the target, or uses up the work.
  } forecast{};

  /// A run that begins from a stored strategy.
  struct Start {
    double worst_error = 2e-2;  ///< An initial tree does as well as a start that is worse.
    double least_error = 1e-5;
    double bytes_per_entry = 1000;  ///< For both runs, which need room to grow.
    double growth = 1.3;            ///< Of its first cycle.
    double memory = 0.4;            ///< The share of its age that discounts and means count.
    /// A hand's regrets add up to this share of the opponent's reach, or of the least.
    float regret = 0.5F;
    float least_reach = 0.06F;
  } start{};

  struct Price {
    double entry = 1.1e-5;  ///< What an entry must gain, over the number of hands,
    double at_iteration = 1000;
    double decay = 1.3;               ///< and the power of the iterations by which that falls.
    float settling_discount = 0.12F;  ///< The adversary's answers are what tightens the bound.
    double safety_power = 3;          ///< Of a claim's chance to be true, for `safe_factor`.
    double least_played = 5;          ///< In prices: the reach below which an entry is idle.
    float minor_claim = 0.01F;        ///< A hand that cannot challenge keeps every likelier claim.
  } price{};

  /// A new claim is valued as if it were always challenged. That flatters it while claims are
  /// likely to be true, and the kept player's trials of it spoil the average; a high claim is
  /// valued fairly. What the adversary gains by one is real, and its average is not kept.
  GrowthPolicy kept{.node_factor = 2,
                    .safe_factor = 400,
                    .least_reach = 0.01F,
                    .idle_epochs = 2,
                    .stale_share = 0.1F};
  GrowthPolicy adversary{
      .node_factor = 2, .safe_factor = 0, .least_reach = 0.05F, .idle_epochs = 3, .stale_share = 2};

  /// Fitted on six faces with a wild. A floor that is too high stalls, and is then lowered.
  struct Floors {
    double rungs_below_per_face = 0.6;
    double rungs_below_per_spare_die = 0.3;
    int most_claims_without = 12;  ///< A shorter ladder needs no floor in a subgame, or with pins.
    /// A claim that the ranges make true less often than this is no pass.
    double doubtful_chance = 0.5;
    /// How often the claimant's dice alone must make a claim true for it to be worth making blind,
    /// and for it to be safe even from an opponent with none of its face.
    double usable_chance = 0.4;
    double safe_chance = 0.53;
    /// A blind claim's subtree is large, and grows too slowly if other openings draw hands away.
    /// So they wait for this share of a cycle's exploring. The rest of it absorbs their trials.
    double blind_only_share = 0.35;
    double full_use = 0.33;  ///< A floor loses less if openings below it are rarer than this.
  } floors{};

  /// A subgame is often wanted within a second, so its first cycle keeps to a smaller tree.
  struct SubgameStart {
    double higher_floor = 1;  ///< In rungs.
    double price_factor = 3.5;
    float kept_safe_factor = 160;
    double least_chance = 0.003;  ///< Of being true, for a first move to be tried from the start.
  } subgame_start{};

  /// A restricted Nash response's opponent, whose play is given.
  struct KnownOpponent {
    float least_reach = 1e-6F;    ///< Its rarer claims get no answers of their own,
    float least_opening = 0.02F;  ///< and nor do its rarer openings below the floor.
    /// It is asked about claims that nobody makes yet, at the turns that come up more often than
    /// this over the iterations,
    double probing = 0.3;
    double least_chance = 0.003;  ///< if they are true at least this often.
    /// A low opening draws claims that tell of its hand, so the opener's floor is lower than usual.
    double lower_floor_per_face = 0.5;
    int most_claims_without_floor = 24;
    double most_odds = 1e6;  ///< Beyond this, 32-bit sums would lose the adversary.
  } known_opponent{};

  struct Storing {
    /// Coarse probabilities store better, and serve until the gap is this share of the payoffs.
    double fine_gap = 3e-5;
    int coarse_bits = 16;
    int fine_bits = 24;
    double least_reach = 0.1;  ///< Of the price.
  } storing{};

  /// In a tiny round, one run for both bounds, in which both players grow freely.
  struct Joint {
    double most_entries = 50'000;  ///< Of the whole tree.
    int first_claims = 2;          ///< It starts with every history of up to so many.
    int epoch_length = 16;
    int iterations = 3000;
    int first_certificate = 60;
    double convergence = 4;     ///< The error seldom falls by a higher power of the iterations.
    double longest_wait = 1.5;  ///< From one certificate to the next, as a ratio of iterations.
    float price = 2e-6F;
    double regret_power = 1;
    double average_power = 10;
    GrowthPolicy policy{.node_factor = 2,
                        .safe_factor = 0,
                        .least_reach = 0.2F,
                        .idle_epochs = 2,
                        .stale_share = 0.003F};
  } joint{};

  struct Memory {
    double per_entry = 140;  ///< Bytes: the tree twice over, an epoch's arrays, stored strategies.
    double per_node = 120;
    double candidate_rows_per_node = 0.7;  ///< Rows, of a byte for each hand.
  } memory{};

  struct Shards {
    std::size_t entries = 40'000;  ///< What a core's own cache holds.
    std::size_t least = 2;         ///< A tree too small for this many is not cut.
    std::size_t most = 64;  ///< Roughly. The trunk, which is serial, grows with their number.
  } shards{};

  struct Threads {
    /// A run sees the others as they stood at this share of its own work, so it seldom waits.
    double lag = 0.8;
    double speed_memory = 0.9;  ///< What a step leaves of the measured speed.
  } threads{};
};

inline constexpr Tuning kTuning{};

}  // namespace dudo::cfr
