#include "ranges/range.hpp"

#include <algorithm>
#include <numeric>

namespace dudo {

Range Range::prior(const Subgame& subgame, Player player) {
  Range range(subgame.round(), player);
  const auto odds = subgame.range(player);
  for (std::uint32_t hand = 0; hand < odds.size(); ++hand) {
    if (odds[hand] > 0) range.add(hand, odds[hand]);
  }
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
