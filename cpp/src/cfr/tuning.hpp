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

  Discounts exploring{.alpha = 1,
                      .regret_power = 0.7,
                      .negative_regret = 0.7F,
                      .recent_power = 25,
                      .average_power = 9};
  /// The average forgets the kept player's trials sooner.
  Discounts settling{.alpha = 1,
                     .regret_power = 0.5,
                     .negative_regret = 0.7F,
                     .recent_power = 50,
                     .average_power = 15};

  struct Cycles {
    double first_iterations = 300;
    double growth = 2.5;           ///< A cycle that leaves room for less than this is the last.
    double settling_share = 0.45;  ///< Of the iterations spent exploring on this floor.
    double longest_settling = 2;   ///< As a share of the cycle's exploring.
    double shortest_last = 0.7;    ///< As a share of the cycle before.
    double certificates_per_settling = 6;
    double nearly_full = 0.8;  ///< Of the memory limit; the adversary needs room to settle.
    double last_steps = 2.5;   ///< With room for fewer steps, each is certified.
  } cycles{};

  /// Fitted on five dice each. Lengths are multiples of the work done on the present floor.
  struct Forecasts {
    /// The power of the iterations by which the unsettled error falls, early and late.
    double early_convergence = 1.3;
    double late_convergence = 0.7;
    double late_from = 700;
    double size_per_rung = 1.5;
    double loss_per_rung = 0.5;
    double unsettled_per_rung = 1.15;
    int most_rungs = 3;  ///< In one step. A blind claim counts for this many.
    /// Of what both floors lose, a run's own is taken to lose half, or as little as this if its
    /// last step down gained little.
    double least_share_of_loss = 0.2;
    double least_unsettled = 0.1;  ///< Of that loss.
    double margin = 0.9;           ///< A cycle aims at this share of the target,
    double least_cut = 0.85;       ///< and at most at this share of the error.
    double least_growth = 1.3;
    double growth = 5;
    /// With time for fewer cycles than this, one that will not meet the target takes all of it.
    double least_cycles_in_time = 2;
    double longest_last_cycle = 16;  ///< If it should meet the target, or uses up the work.
  } forecast{};

  /// A run that begins from a stored strategy.
  struct Start {
    /// A first cycle leaves about this exploitability, in payoffs from -1 to 1. It dates a start.
    double first_error = 4e-3;
    double worst_error = 2e-2;  ///< An initial tree does as well as a start that is worse.
    double least_error = 1e-5;
    double bytes_per_entry = 1000;  ///< For both runs, which need room to grow.
    double growth = 2;              ///< Of its first cycle.
    double memory = 0.4;            ///< The share of its age that discounts and means count.
    /// A hand's regrets add up to this share of the opponent's reach, or of the least.
    float regret = 0.5F;
    float least_reach = 0.06F;
  } start{};

  struct Price {
    double entry = 5e-6;  ///< What an entry must gain, over the number of hands,
    double at_iteration = 1000;
    double decay = 1.3;               ///< and the power of the iterations by which that falls.
    float settling_discount = 0.25F;  ///< The adversary's answers are what tightens the bound.
    int settling_idle_epochs = 12;    ///< And they stay longer.
    double safety_power = 3;          ///< Of a claim's chance to be true, for `safe_factor`.
    /// Until this many iterations, the kept player's new nodes draw play toward them only in part.
    /// That keeps the tree small, but for ever it would hide claims that need answers of their own.
    double trusting_after = 1500;
    float least_trust = 0.01F;
    float least_played_share = 1e-3F;  ///< Of a hand's mix, for an entry to count as played.
    float minor_claim = 0.01F;         ///< A hand that cannot challenge keeps every likelier claim.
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
      .node_factor = 2, .safe_factor = 0, .least_reach = 0.05F, .idle_epochs = 5, .stale_share = 2};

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
    /// They return with the first cycle after these iterations, which has time to absorb them.
    double blind_only_iterations = 2500;
    /// It is given up if play falls short of the last floor's by the gap, and by what a tree that
    /// is still growing may lose: this much at the end of a first cycle, in payoffs from -1 to 1.
    double blind_patience = 0.01;
  } floors{};

  /// A subgame is often wanted within a second, so its first cycle keeps to a smaller tree.
  struct SubgameStart {
    double higher_floor = 1;  ///< In rungs.
    double price_factor = 8;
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

  /// A tiny round starts from its whole tree, which needs no growth and little discounting.
  struct FullTreeStart {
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
    GrowthPolicy policy{.node_factor = 2,
                        .safe_factor = 0,
                        .least_reach = 0.2F,
                        .idle_epochs = 1,
                        .stale_share = 0.001F};
  } full_tree{};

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
