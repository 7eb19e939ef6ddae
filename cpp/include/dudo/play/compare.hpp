#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "dudo/play/simulate.hpp"

namespace dudo {

/// Sums over pairs of matches. They are integers, so they do not depend on how a run was split.
struct ComparisonTotals {
  /// The differences are multiples of one over this.
  static constexpr std::int64_t kScale = 1 << 16;

  /// Of each pair's unbiased estimate of the first bot's chance to win, less the second's.
  std::int64_t differences = 0;
  std::int64_t squared_differences = 0;
  std::array<std::int64_t, 2> wins{};
};

/// Plays each match twice among the `others`, once with each rival in the same seat, on the same
/// dice and draws. With fixed seating that is seat 0. `poll` is told how many pairs are done.
/// Throws BotError.
ComparisonTotals compare(const Match& match, std::array<const Bot*, 2> rivals,
                         std::span<const Bot* const> others, const SimulationOptions& options,
                         const Poll& poll = {});

}  // namespace dudo
