#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "dudo/game/round.hpp"
#include "kernels/sparse_tables.hpp"

namespace dudo::cfr {

/// A round as the kernels take it. Payoffs are shifted and scaled to run from -1 to 1, so that one
/// set of prices serves every payoff table.
class Tables {
 public:
  explicit Tables(const Round& round);

  [[nodiscard]] const Round& round() const { return round_; }
  [[nodiscard]] kernels::Side side(Player player) const;
  [[nodiscard]] int padded_hands(Player player) const;
  [[nodiscard]] const std::int32_t* count_by_face(Player player) const {
    return seats_[seat(player)].count_by_face.data();
  }
  /// The odds of a player's hands, and then of the opponent's.
  [[nodiscard]] const float* odds(Player player) const { return seats_[seat(player)].odds.data(); }
  [[nodiscard]] double payoff_range() const { return most_ - least_; }
  /// The opener's payoff that a scaled one stands for.
  [[nodiscard]] double payoff(double scaled) const {
    return least_ + ((scaled + 1) / 2 * payoff_range());
  }

 private:
  struct Seat {
    std::vector<std::uint8_t> count;
    std::vector<std::int32_t> count_by_face;
    std::vector<float> odds;
    std::vector<kernels::ByCount> as_claimant;
    std::vector<kernels::ByCount> as_challenger;
  };

  void tabulate_hands(Player player);
  [[nodiscard]] std::vector<kernels::ByCount> payoffs(Player player, Player claimant) const;

  Round round_;
  double least_;
  double most_;
  std::vector<std::uint8_t> face_{0};
  std::array<Seat, 2> seats_;
};

}  // namespace dudo::cfr
