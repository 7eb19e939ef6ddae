#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "dudo/game/round.hpp"
#include "kernels/showdown.hpp"
#include "ranges/range.hpp"

namespace dudo {

/// A value for each of a player's hands, and padding up to `Showdown::width()`.
using Values = std::vector<double>;

/// What one player earns when the dice are counted. That depends only on the spot, on who moved
/// there, and on each hand's count, so the opponent's range by count gives values by own count.
class Showdown {
 public:
  Showdown(const Round& round, Player player);

  [[nodiscard]] std::size_t width() const { return width_; }

  /// The payoff, by the count of both hands together.
  [[nodiscard]] const double* payoffs(Player mover, Spot spot) const {
    return payoffs_[seat(mover)][spot].data();
  }

  /// The value of each own count, against the opponent's weights by count.
  void weigh(ByCount& table, Player mover, Spot spot, const ByCount& theirs) const {
    kernels_.weigh(table.data(), slots_, payoffs(mover, spot), theirs.data(), their_slots_);
  }
  [[nodiscard]] ByCount by_count(Player mover, Spot spot, const ByCount& theirs) const {
    ByCount table{};
    weigh(table, mover, spot, theirs);
    return table;
  }

  /// Adds to each hand's value the entry of `table` for its count.
  void add(std::span<double> values, int tally, const ByCount& table) const {
    kernels_.add_lookup(values.data(), table.data(), slots_, counts_[tally].data(), hands_);
  }
  /// Raises each hand's value to that entry, if it is lower.
  void raise(std::span<double> values, int tally, const ByCount& table) const {
    kernels_.max_lookup(values.data(), table.data(), slots_, counts_[tally].data(), hands_);
  }

 private:
  const kernels::ShowdownKernels& kernels_ = DUDO_KERNELS(showdown);
  int hands_;
  int slots_;
  int their_slots_;
  std::size_t width_;
  std::vector<std::vector<std::uint8_t>> counts_;  // By tally, padded.
  std::array<std::vector<std::array<double, std::size_t{2} * kernels::kCountSlots>>, 2> payoffs_;
};

}  // namespace dudo
