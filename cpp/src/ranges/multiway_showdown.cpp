#include "ranges/multiway_showdown.hpp"

#include <algorithm>

namespace dudo {

using kernels::kHandPadding;

MultiwayShowdown::MultiwayShowdown(const MultiwayRound& round, Seat seat)
    : round_(round),
      seat_(seat),
      hands_(round.hands(seat).size()),
      slots_(round.dice(seat) + 1),
      total_slots_(round.total_dice() + 1),
      width_(static_cast<std::size_t>(hands_ + kHandPadding - 1) / kHandPadding * kHandPadding) {
  const Spots& spots = round.spots();
  for (int tally = 0; tally < spots.tallies(); ++tally) {
    const auto counts = round.counts(seat, tally);
    counts_.emplace_back(counts.begin(), counts.end()).resize(width_);
  }
  for (Seat mover = 0; mover < round.players(); ++mover) {
    for (int spot = kStart; spot < spots.size(); ++spot) {
      ByTotal& payoffs = payoffs_.emplace_back();
      for (int count = 0; spot != kStart && count < total_slots_; ++count) {
        payoffs[count] = round.payoff_at(seat, mover, static_cast<Spot>(spot), count);
      }
    }
  }
}

ByCount MultiwayShowdown::by_count(Call call, const Masses& masses) const {
  ByTotal payoffs{};
  for (call.count = 0; call.count < total_slots_; ++call.count) {
    payoffs[call.count] = round_.payoff(seat_, call);
  }
  return weigh(payoffs, masses);
}

ByCount MultiwayShowdown::weigh(const ByTotal& payoffs, const Masses& masses) const {
  ByTotal values = payoffs;
  int slots = total_slots_;
  for (Seat other = 0; other < round_.players(); ++other) {
    if (other == seat_) continue;
    const int dice = round_.dice(other);
    slots -= dice;
    // In place, as a slot depends only on itself and those above it.
    kernels_.weigh(values.data(), slots, values.data(), masses[other]->data(), dice + 1);
  }
  ByCount table{};
  std::copy_n(values.begin(), slots_, table.begin());
  return table;
}

}  // namespace dudo
