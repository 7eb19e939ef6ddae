#pragma once

// Every constant of the method, tuned on rounds of one to five six-faced dice each. None bears on
// whether a bound is true.

#include <cstddef>
#include <limits>

namespace dudo::cfr {

/// How much the past counts, after Brown and Sandholm's discounted CFR (2019).
struct Discounts {
  /// At iteration t, positive regrets are multiplied by (t^alpha / (t^alpha + 1))^regret_power.
  double alpha;
  double regret_power;
  float negative_regret;  ///< A negative one is multiplied by this at each visit.
  /// A mean weighs iteration t by t^(power - 1): for the play that growth answers, and for the
  /// strategy that is certified.
  double recent_power;
  double average_power;
};

/// How readily one player's part of the tree changes.
struct Appetite {
  float node_factor;  ///< How much dearer a move is that no hand makes yet.
  float least_reach;  ///< A hand counts as getting to its entries at least this often.
  int idle_epochs;    ///< An entry goes once it has been idle this long,
  float stale_share;  ///< unless it still has this share of its information set's average.
};

struct Tuning {
  struct Epochs {
    double shortest = 4;
    double longest = 16;
    double share = 0.1;            ///< Of the iterations so far: early play changes fast.
    double per_root_of_hands = 2;  ///< With few hands reshaping is cheap, and pays more often.
    double reshaping_cost = 10;    ///< In iterations over the whole tree.
    double node_cost = 4;          ///< In entries.
  } epochs;

  Discounts exploring{.alpha = 1,
                      .regret_power = 0.5,
                      .negative_regret = 0.7F,
                      .recent_power = 25,
                      .average_power = 9};
  /// The average forgets the kept player's trials sooner.
  Discounts settling{.alpha = 1,
                     .regret_power = 0.5,
                     .negative_regret = 0.7F,
                     .recent_power = 25,
                     .average_power = 15};

  struct Cycles {
    double first_iterations = 300;
    double growth = 2.5;
    double settling_share = 0.5;  ///< Of the work spent exploring.
    /// A cycle that leaves the gap a little over its target is followed by a short one. That grows
    /// by this margin times the ratio of the two, unless that is more than the longest growth.
    double short_margin = 1.15;
    double longest_short_growth = 1.9;
    double short_settling_share = 2;  ///< Its trials die out no sooner than others.
    double certificates_per_settling = 6;
    double crowded = 0.8;     ///< Of the memory limit; the adversary needs room to settle.
    double last_steps = 2.5;  ///< With room for fewer steps, each is certified.
  } cycles;

  struct Price {
    double entry = 5e-6;  ///< What an entry must gain, over the number of hands,
    double at_iteration = 1000;
    double decay = 1.3;                ///< and the power of the iterations by which that falls.
    float settling_discount = 0.25F;   ///< The adversary's answers are what tightens the bound.
    float least_played_share = 1e-3F;  ///< Of a hand's mix, for an entry to count as played.
    float minor_claim = 0.01F;         ///< A hand that cannot challenge keeps every likelier claim.
  } price;

  /// A new claim looks far better than it is to the kept player, since at first it is only ever
  /// challenged. What the adversary gains by one is real, and its average is not kept.
  Appetite kept{.node_factor = 30, .least_reach = 0.01F, .idle_epochs = 4, .stale_share = 0.01F};
  Appetite adversary{.node_factor = 2, .least_reach = 0.05F, .idle_epochs = 5, .stale_share = 2};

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
    double blind_only_iterations = 2500;
    /// As shares of the gap: how near its own play a stalled bound is, what a lower floor must gain
    /// to be lowered again, and what a longer cycle must gain to keep the floor.
    double stall = 0.25;
    double least_floor_gain = 0.03;
    double least_cycle_gain = 0.15;
    /// A subgame's ranges can give worth to a claim far below the floor, past several with none.
    /// So there a bound this near its own play lowers the floor, whatever the last step gained.
    double exhausted = 0.05;
  } floors;

  /// A subgame is often wanted within a second, so its first cycle keeps to a smaller tree.
  struct Brief {
    double higher_floor = 1;  ///< In rungs.
    double price_factor = 8;
    float kept_node_factor = 12;
    double least_chance = 0.003;  ///< Of being true, for a first move to be tried from the start.
  } brief;

  struct Storing {
    /// Coarse probabilities store better, and serve until the gap is this share of the payoffs.
    double fine_gap = 3e-4;
    int coarse_bits = 16;
    int fine_bits = 24;
    double least_reach = 0.1;  ///< Of the price.
  } storing;

  /// A tiny round starts from its whole tree, which needs no growth and little discounting.
  struct Sketch {
    double most_entries = 50'000;
    int epochs = 20;
    int epoch_length = 16;
    int uncertified_epochs = 4;
    float price = 1e-5F;
    Discounts discounts{.alpha = 1.5,
                        .regret_power = 1,
                        .negative_regret = 0.5F,
                        .recent_power = std::numeric_limits<double>::infinity(),
                        .average_power = 5};
    Appetite appetite{
        .node_factor = 2, .least_reach = 0.2F, .idle_epochs = 1, .stale_share = 0.003F};
  } sketch;

  struct Memory {
    double per_entry = 140;  ///< Bytes: the tree twice over, an epoch's arrays, stored strategies.
    double per_node = 120;
    double wishes_per_node = 0.7;  ///< Rows, of a byte for each hand.
  } memory;

  struct Shards {
    std::size_t entries = 40'000;  ///< What a core's own cache holds.
    std::size_t least = 2;         ///< A tree too small for this many is not cut.
    std::size_t most = 64;  ///< Roughly. The trunk, which is serial, grows with their number.
  } shards;

  struct Threads {
    /// A run sees the others as they stood at this share of its own work, so it seldom waits.
    double hindsight = 0.8;
    double pace_memory = 0.9;  ///< What a step leaves of the measured speed.
  } threads;
};

inline constexpr Tuning kTuning{};

}  // namespace dudo::cfr
