#include "audit/payoff_bounds.hpp"

#include <algorithm>

namespace dudo::auditing {

// NOLINTNEXTLINE(*-member-init): only the first `slots` masses are used.
Ending::Ending(const Turn& turn, MadeClaim made, Calling kind, std::span<const double> decider)
    : claim(made), calling(kind), slots(static_cast<int>(decider.size())) {
  std::ranges::copy(decider, masses.begin());
  // Hands are independent, so the counts of several seats convolve.
  for (Seat seat = 0; seat < turn.position.players(); ++seat) {
    if (seat == turn.decider || turn.ranges[seat] == nullptr) continue;
    const auto theirs = turn.ranges[seat]->by_count(claim.tally);
    const int dice = static_cast<int>(theirs.size()) - 1;
    for (int total = slots + dice; total-- > 0;) {
      double sum = 0;
      for (int count = std::max(0, total - slots + 1); count <= std::min(dice, total); ++count) {
        sum += theirs[count] * masses[total - count];
      }
      masses[total] = sum;
    }
    slots += dice;
  }
}

Ending::Ending(const Turn& turn, Calling kind)
    : Ending(turn, turn.last, kind, turn.asked().by_count(turn.last.tally)) {}

Ending::Ending(const Turn& turn, const Branch& branch, std::size_t row)
    : Ending(
          turn,
          row < Branch::kFirstReply ? branch.last : branch.replies[row - Branch::kFirstReply].made,
          row == Branch::kCallsCalza ? Calling::kCalza : Calling::kChallenge,
          std::span(branch.masses)
              .subspan(row * turn.asked().hand_set->slots, turn.asked().hand_set->slots)) {}

PayoffBounds::PayoffBounds(const Position& start, Seat seat, int dice)
    : ladder_(start.ladder()),
      players_(start.players()),
      total_dice_(start.total_dice()),
      own_slots_(dice + 1) {
  const auto add = [&](Calling calling) {
    for (Seat claimant = 0; claimant < players_; ++claimant) {
      const bool out_of_turn = calling == Calling::kCalzaOutOfTurn && claimant != seat;
      for (int count = 0; count < 2 * total_dice_; ++count) {
        calls_.push_back({.claimant = claimant,
                          .caller = out_of_turn ? seat : start.next_seat(claimant),
                          .quantity = total_dice_,
                          .count = count,
                          .calza = calling != Calling::kChallenge});
      }
    }
  };
  add(Calling::kChallenge);
  if (start.rules().allows_calza(players_)) {
    add(Calling::kCalza);
    if (start.rules().calza_anyone && seat != kNoSeat) add(Calling::kCalzaOutOfTurn);
  }
  for (auto& payoffs : payoffs_) payoffs.resize(calls_.size() + kernels::kCountSlots);
}

std::size_t PayoffBounds::index(const Ending& ending, int count) const {
  const int block = (static_cast<int>(ending.calling) * players_) + ending.claim.claimant;
  return (((2 * block) + 1) * total_dice_) + count - ladder_.claim(ending.claim.rung).quantity;
}

bool PayoffBounds::set(std::span<const Bounds> worth) {
  const auto before = payoffs_;
  std::ranges::transform(worth, payoffs_[kLower].begin(), &Bounds::lower);
  std::ranges::transform(worth, payoffs_[kUpper].begin(), &Bounds::upper);
  for (const Side side : {kLower, kUpper}) {
    const auto [least, most] = std::ranges::minmax(std::span(payoffs_[side]).first(worth.size()));
    ranges_[side] = {.lower = least, .upper = most};
  }
  return payoffs_ != before;
}

ByCount PayoffBounds::by_count(Side side, const Ending& ending) const {
  ByCount table{};
  kernels_.weigh(table.data(), own_slots_, &payoffs_[side % 2][index(ending)], ending.masses.data(),
                 ending.slots);
  return table;
}

}  // namespace dudo::auditing
