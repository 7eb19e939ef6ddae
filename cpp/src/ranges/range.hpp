#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "dudo/game/subgame.hpp"
#include "ranges/by_count.hpp"

namespace dudo {

/// A weight for each of a player's hands: its odds, times the chance that it made its claims.
/// A showdown needs only their sums by count, which are kept up to date. The round must outlive it.
class Range {
 public:
  /// With no hands, for a `Player` of a `Round` or a `Seat` of a `MultiwayRound`.
  template <class AnyRound, class AnyPlayer>
  Range(const AnyRound& round, AnyPlayer player)
      : weights_(round.hands(player).size()), sums_(round.spots().tallies()) {
    for (int tally = 0; tally < round.spots().tallies(); ++tally) {
      counts_[tally] = round.counts(player, tally).data();
    }
  }
  /// Every hand, by its odds.
  template <class AnyRound, class AnyPlayer>
  static Range prior(const AnyRound& round, AnyPlayer player) {
    Range range(round, player);
    const auto odds = round.hands(player).probabilities();
    for (std::uint32_t hand = 0; hand < odds.size(); ++hand) range.add(hand, odds[hand]);
    return range;
  }
  /// The hands of a subgame's range, by their weights.
  static Range prior(const Subgame& subgame, Player player);

  /// Becomes the part of `whole` that makes a move, given the chance that each of some hands does.
  void take_part(const Range& whole, std::span<const std::uint32_t> hands,
                 std::span<const double> chances);

  [[nodiscard]] bool empty() const { return hands_.empty(); }
  [[nodiscard]] double total() const;
  [[nodiscard]] const ByCount& by_count(int tally) const { return sums_[tally]; }

 private:
  void add(std::uint32_t hand, double weight) {
    weights_[hand] = weight;
    hands_.push_back(hand);
    for (std::size_t tally = 0; tally < sums_.size(); ++tally) {
      sums_[tally][counts_[tally][hand]] += weight;
    }
  }

  std::vector<double> weights_;  // Zero outside `hands_`.
  std::vector<std::uint32_t> hands_;
  std::vector<ByCount> sums_;
  std::array<const std::uint8_t*, std::size_t{2} * kMaxFaces> counts_{};
};

}  // namespace dudo
