#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cfr/forced_play.hpp"
#include "kernels/pricing.hpp"

namespace dudo::cfr {

/// A subgame and its pins, as the kernels take them. Payoffs are shifted and scaled to run from -1
/// to 1, so that one set of prices serves every payoff table.
class KernelTables {
 public:
  /// Each of the `openings` gets a node of its own, even below a floor.
  explicit KernelTables(const Subgame& subgame, std::vector<Pin> pins = {},
                        std::span<const Rung> openings = {});

  [[nodiscard]] const Round& round() const { return subgame_.round(); }
  [[nodiscard]] const Subgame& subgame() const { return subgame_; }
  [[nodiscard]] std::span<const Pin> pins() const { return pins_; }
  /// Whether it is a whole round, with no pins.
  [[nodiscard]] bool is_plain() const { return subgame_.is_whole() && pins_.empty(); }
  [[nodiscard]] const ForcedPlay& forced() const { return forced_; }
  [[nodiscard]] kernels::Side side(Player player) const;
  [[nodiscard]] int padded_hands(Player player) const;
  [[nodiscard]] std::span<const kernels::Edge> moves(int spot) const { return moves_[spot]; }
  /// How often the ranges make a spot's claim true; 1 at the start.
  [[nodiscard]] double truth(int spot) const { return truth_[spot]; }
  /// A hand's weight, but never quite 0, so that every hand has a way to play.
  [[nodiscard]] double weight(Player player, int hand) const;
  [[nodiscard]] const float* odds(Player player) const { return seats_[seat(player)].odds.data(); }
  /// An entry for each hand, as if all had made a claim before the round began.
  [[nodiscard]] std::span<const kernels::Entry> all_hands(Player player) const {
    return seats_[seat(player)].all_hands;
  }

  [[nodiscard]] double payoff_range() const { return most_ - least_; }
  /// The opener's payoff that a scaled one stands for.
  [[nodiscard]] double payoff(double scaled) const {
    return least_ + ((scaled + 1) / 2 * payoff_range());
  }

 private:
  struct Seat {
    std::vector<std::uint8_t> count;
    std::vector<std::int32_t> count_by_tally;
    std::vector<std::uint32_t> packed_counts;
    std::vector<kernels::Units> units;
    std::vector<float> odds;
    std::vector<kernels::Entry> all_hands;
    std::vector<kernels::CountTable> as_claimant;
    std::vector<kernels::CountTable> as_challenger;
  };

  void tabulate_hands(Player player);
  void tabulate_payoffs(Player player);

  Subgame subgame_;
  std::vector<Pin> pins_;
  ForcedPlay forced_;
  double least_;
  double most_;
  int tallies_;
  std::vector<std::uint8_t> tally_;
  std::vector<double> truth_;
  std::vector<std::vector<kernels::Edge>> moves_;
  std::array<Seat, 2> seats_;
};

}  // namespace dudo::cfr
