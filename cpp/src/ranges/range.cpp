#include "ranges/range.hpp"

#include <algorithm>
#include <numeric>

namespace dudo {

Range::Range(const Round& round, Player player)
    : weights_(round.hands(player).size()), sums_(round.spots().tallies()) {
  for (int tally = 0; tally < round.spots().tallies(); ++tally) {
    counts_[tally] = round.counts(player, tally).data();
  }
}

Range Range::prior(const Round& round, Player player) {
  Range range(round, player);
  const auto odds = round.hands(player).probabilities();
  for (std::uint32_t hand = 0; hand < odds.size(); ++hand) range.add(hand, odds[hand]);
  return range;
}

void Range::take_part(const Range& whole, std::span<const std::uint32_t> hands,
                      std::span<const double> chances) {
  for (const std::uint32_t hand : hands_) weights_[hand] = 0;
  hands_.clear();
  std::ranges::fill(sums_, ByCount{});
  for (std::size_t at = 0; at < hands.size(); ++at) {
    const double weight = whole.weights_[hands[at]] * chances[at];
    if (weight > 0) add(hands[at], weight);
  }
}

double Range::total() const { return std::accumulate(sums_[0].begin(), sums_[0].end(), 0.0); }

}  // namespace dudo
