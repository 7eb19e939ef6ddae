#pragma once

// The inputs of a network of `NetworkKind::kRanges`, which are all public. Stored networks depend
// on them.

#include <array>

#include "equity/round_payoffs.hpp"
#include "network/hand_table.hpp"
#include "network/inputs.hpp"
#include "network/menu.hpp"

namespace dudo::network {

inline constexpr int kHabitInputs = 8;

/// What the table believes of a seat.
struct SeatBelief {
  CountLanes counts{};  ///< The odds of each count, with a lane for each face.
  float lean = 0;       ///< The chance that it is naive, at the start of the round
  float naive = 0;      ///< and after its claims so far.
  /// How it plays if it is naive, each on a scale of about -1 to 1.
  std::array<float, kHabitInputs> habits{};
};
using SeatBeliefs = std::array<SeatBelief, kMaxPlayers>;

/// For each choice and each own count of its face, the chance that the choice is right: a raise
/// true, a challenged claim false, or one that meets calza exact.
using ChoiceOdds = std::array<ByOwnCount, kMaxChoices>;

/// Adds an entry for a position whose hands are listed, and finds the odds of its choices.
void describe_ranges(const Position& position, const Menu& menu, const SeatBeliefs& beliefs,
                     const RoundPayoffs& payoffs, Inputs& inputs, ChoiceOdds& odds);

}  // namespace dudo::network
