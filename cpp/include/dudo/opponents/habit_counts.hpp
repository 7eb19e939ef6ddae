#pragma once

// Habits that anyone at the table could count.

#include <array>
#include <cstdint>

#include "dudo/game/bot.hpp"

namespace dudo {

/// Those that need the seat's dice leave out the rounds in which they are not all known. Those of a
/// face leave out the turns with only one face to choose.
enum class CountedHabit : std::uint8_t {
  kOpensBestFace,       ///< Of its openings, those on a face of which it had the most.
  kOpensMissingFace,    ///< Of its openings, those on a face toward which none of its dice counted.
  kBluffs,              ///< The same of its raises.
  kFollows,             ///< Of its raises, those that kept the face.
  kJumps,               ///< Of its raises, those above the least quantity for their face.
  kChallenges,          ///< Of the claims that it could raise, those that it challenged.
  kChallengesUnlikely,  ///< The same of those under 30% true, by its own dice.
  kChallengesDoubtful,  ///< The same from 30% to 60%.
  kChallengesLikely,    ///< The same over 60%.
  kChallengesWon,       ///< Of its challenges, those that were right.
  kCaught,              ///< Of its claims that were challenged, those that were false.
};
inline constexpr int kCountedHabits = static_cast<int>(CountedHabit::kCaught) + 1;

struct HabitCount {
  double times = 0;
  double occasions = 0;
};
/// By `CountedHabit`.
using HabitCounts = std::array<HabitCount, kCountedHabits>;

HabitCounts count_habits(const FinishedRound& round, Seat seat);

/// What a bot that knows no past would have done on average, at each of the seat's turns and with
/// its dice, or with guesses at those that are not known. That leaves out the habits of how calls
/// turned out.
HabitCounts expect_habits(const FinishedRound& round, Seat seat, const Bot& bot);

}  // namespace dudo
