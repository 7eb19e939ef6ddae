#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "dudo/game/multiway_round.hpp"
#include "kernels/showdown.hpp"
#include "ranges/range.hpp"

namespace dudo {

/// Each seat's weights by count, under one tally.
using Masses = std::array<const ByCount*, kMaxMultiwayPlayers>;

/// What one of three or more seats earns when the dice are counted. Hands are independent and only
/// the sum of the counts matters, so the other seats are summed out one after another.
/// The round must outlive it.
class MultiwayShowdown {
 public:
  MultiwayShowdown(const MultiwayRound& round, Seat seat);

  /// The length of a vector of values: the seat's hands, and padding.
  [[nodiscard]] std::size_t width() const { return width_; }

  /// The value of each own count at a spot to which `mover` led, weighted by the product of the
  /// others' masses. The seat's own is not read.
  [[nodiscard]] ByCount by_count(Seat mover, Spot spot, const Masses& masses) const {
    return weigh(payoffs_[(mover * round_.spots().size()) + spot], masses);
  }
  /// The same for any call, whose `count` is not read.
  [[nodiscard]] ByCount by_count(Call call, const Masses& masses) const;

  /// Adds to each hand's value the entry of `table` for its count.
  void add(std::span<double> values, int tally, const ByCount& table) const {
    kernels_.add_lookup(values.data(), table.data(), slots_, counts_[tally].data(), hands_);
  }
  /// Raises each hand's value to that entry, if it is lower.
  void raise(std::span<double> values, int tally, const ByCount& table) const {
    kernels_.max_lookup(values.data(), table.data(), slots_, counts_[tally].data(), hands_);
  }

 private:
  /// A number for each count of several seats' dice, with room for a kernel to overrun.
  using ByTotal = std::array<double, (kMaxMultiwayPlayers * kMaxDice) + (2 * kernels::kCountSlots)>;

  [[nodiscard]] ByCount weigh(const ByTotal& payoffs, const Masses& masses) const;

  const kernels::ShowdownKernels& kernels_ = DUDO_KERNELS(showdown);
  const MultiwayRound& round_;
  Seat seat_;
  int hands_;
  int slots_;
  int total_slots_;
  std::size_t width_;
  std::vector<std::vector<std::uint8_t>> counts_;  // By tally, padded.
  std::vector<ByTotal> payoffs_;                   // By mover and spot.
};

}  // namespace dudo
