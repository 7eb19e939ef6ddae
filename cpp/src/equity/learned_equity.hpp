#pragma once

#include <array>
#include <span>

#include "dudo/game/table.hpp"
#include "support/aligned.hpp"

namespace dudo {

/// A number for each seat, with room for the kernels.
using BySeat = std::array<float, 16>;

/// A learned estimate of who wins the match from the start of a round. A round pays each seat the
/// change in it, so training needs to know nothing of what a penalty or a calza is worth.
class LearnedEquity {
 public:
  LearnedEquity();

  /// Each seat's chance. `learner` is a seat that plays unlike all the others, or `kNoSeat`.
  [[nodiscard]] BySeat chances(const Table& table, Seat learner) const;

  /// Adds the gradient that moves the chances at the start of a round by `change`.
  static void learn(const Position& start, Seat learner, const BySeat& change,
                    std::span<float> gradient);

  Floats weights;
};

/// About how much of its chance a seat has at stake in a round, given every seat's chance.
float stake(const Position& position, const BySeat& chances, Seat seat);

}  // namespace dudo
