#pragma once

#include <array>
#include <span>
#include <vector>

#include "dudo/game/round.hpp"

namespace dudo {

/// The rest of a round after some claims, with a weight for each hand of each player in place of
/// the odds of the rolls. The two hands stay independent.
///
/// Its strategies are those of the round, and are asked with whole histories. What they would have
/// done before the subgame begins does not count.
class Subgame {
 public:
  using Ranges = std::array<std::vector<double>, 2>;

  // NOLINTNEXTLINE(google-explicit-constructor): a whole round is a subgame.
  Subgame(const Round& round);
  /// The weights are scaled to add up to one. Throws InputError if a range is negative, not finite,
  /// empty or of the wrong length, and IllegalMoveError unless `history` is legal claims.
  Subgame(const Round& round, std::vector<Rung> history, Ranges ranges);

  [[nodiscard]] const Round& round() const { return round_; }
  [[nodiscard]] std::span<const Rung> history() const { return history_; }
  [[nodiscard]] Spot spot() const { return round_.spots().after(history_); }
  [[nodiscard]] Player mover() const { return player_after(history_.size()); }
  [[nodiscard]] std::span<const double> range(Player player) const { return ranges_[seat(player)]; }

  /// Whether it was made from the round alone.
  [[nodiscard]] bool is_whole() const { return is_whole_; }
  /// Throws IllegalMoveError unless `history` is legal, and InputError unless it goes through here.
  void check_reaches(std::span<const Rung> history) const;

 private:
  Round round_;
  std::vector<Rung> history_;
  Ranges ranges_;
  bool is_whole_ = false;
};

}  // namespace dudo
