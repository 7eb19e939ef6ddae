#include "ranges/showdown.hpp"

namespace dudo {

using kernels::kHandPadding;

Showdown::Showdown(const Round& round, Player player)
    : hands_(round.hands(player).size()),
      slots_(round.dice(player) + 1),
      their_slots_(round.dice(other(player)) + 1),
      width_(static_cast<std::size_t>(hands_ + kHandPadding - 1) / kHandPadding * kHandPadding) {
  const Spots& spots = round.spots();
  for (int tally = 0; tally < spots.tallies(); ++tally) {
    const auto counts = round.counts(player, tally);
    counts_.emplace_back(counts.begin(), counts.end()).resize(width_);
  }
  for (const Player mover : kPlayers) {
    auto& by_spot = payoffs_[seat(mover)];
    by_spot.resize(spots.size());
    for (int spot = kStart + 1; spot < spots.size(); ++spot) {
      for (int count = 0; count <= round.total_dice(); ++count) {
        by_spot[spot][count] = round.payoff_at(player, mover, static_cast<Spot>(spot), count);
      }
    }
  }
}

}  // namespace dudo
