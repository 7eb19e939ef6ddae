#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/dispatch.hpp"
#include "kernels/sparse_tables.hpp"

namespace dudo::kernels {

/// One hand's use of one move in a growing tree. Reach includes the odds of the hand.
struct Entry {
  float regret;
  float challenge_regret;  ///< Of the information set, so the same on each of its entries.
  float probability;       ///< In the latest iteration.
  float recent;            ///< Mean reach over the latest few iterations.
  float average;           ///< Mean reach over the run, which is the strategy that is certified.
  std::uint16_t hand;
  std::uint16_t idle;  ///< Epochs since it was last played.
};

/// A move's *step* is its rung plus one.
struct Edge {
  std::uint16_t step;
  std::uint16_t spot;
};

/// A public node of a growing tree, stored level by level. Its children and entries end where the
/// next node's begin.
struct Node {
  std::uint32_t first_child;
  std::uint32_t first_entry;
  std::uint16_t step;  ///< 0 at the root and at a pass.
  std::uint16_t spot;

  /// The spot whose payoffs hold here: at a pass, the start, which has none.
  [[nodiscard, gnu::always_inline]] int showdown() const { return step == 0 ? 0 : spot; }
};

inline constexpr std::uint8_t kNoCandidate = UINT8_MAX;
inline constexpr float kImpossible = -1e30F;

/// For each padded hand, the value of its best action so far, and that action's step.
struct Choices {
  float* best;
  float* candidate;
};

/// The moves that have no node among `existing`. Both lists rise by step.
struct NewMoves {
  const Edge* moves;
  const Edge* moves_end;
  const Node* existing;
  const Node* existing_end;
};

/// The loops of a priced best response. A `mass` is the opponent's reach, a table for each tally.
struct PricingKernels {
  /// Sets `mass` from the entries' recent reach, and returns their total.
  float (*sum_recent)(const Side& theirs, const Entry* entries, std::size_t size, CountTable* mass);
  void (*add_showdown)(const Side& side, const CountTable* payoffs, int spot,
                       const CountTable& theirs, CountTable& sum);
  /// Adds to each hand's value its entries in the tables of these tallies, a bit for each.
  void (*add_tables)(const Side& side, const CountTable* by_tally, unsigned tallies, float* values);
  /// Sets each hand's value to that of being challenged at a spot.
  void (*set_showdown)(const Side& side, int spot, const CountTable* mass, float* values);

  /// Every hand challenges, if the spot allows.
  void (*start_choices)(const Side& side, int spot, const CountTable* mass, Choices choices);
  /// A hand takes a move that is worth more, less `factor` times its price.
  void (*consider)(const Side& side, int step, const float* values, const float* prices,
                   float factor, Choices choices);
  /// The same for the moves that have no node, each valued as if it were challenged.
  void (*consider_new)(const Side& side, const NewMoves& moves, const CountTable* mass,
                       const float* prices, float factor, Choices choices);
  /// Adds the best values to `values`, and writes the candidates.
  void (*finish_choices)(const Side& side, Choices choices, float* values,
                         std::uint8_t* candidates);
};

DUDO_DECLARE_KERNELS(PricingKernels, pricing)

}  // namespace dudo::kernels
