#pragma once

#include <cstddef>
#include <vector>

#include "dudo/game/any_round.hpp"

namespace dudo {

/// A seat's payoff wherever a round can end: by who made the last move, the ending, and each seat's
/// hand from the opener's on.
class PayoffTable {
 public:
  /// Throws TooLargeError if the table would not fit in memory.
  explicit PayoffTable(const AnyRound& round, Seat seat = 0);

  /// Each spot but the start is an ending. That of a plain claim is its rung.
  static constexpr int ending(Spot spot) { return spot - Spots::plain(0); }

  [[nodiscard]] const std::vector<double>& payoffs() const { return payoffs_; }
  /// In a round of two.
  [[nodiscard]] std::size_t index(Player mover, int ending, int opener, int responder) const {
    return (((((seat(mover) * endings_) + ending) * openers_) + opener) * responders_) + responder;
  }

 private:
  std::size_t endings_;
  std::size_t openers_;
  std::size_t responders_;
  std::vector<double> payoffs_;
};

}  // namespace dudo
