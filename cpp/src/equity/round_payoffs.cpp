#include "equity/round_payoffs.hpp"

#include <algorithm>
#include <bit>

namespace dudo {

float rough_stake(const RoundStart& start, const BySeat& chances, Seat seat) {
  // A die is worth about 2 / dice of a score: this seat's own, or else one of the others'.
  float theirs = 0;
  for (Seat other = start.next_seat(seat); other != seat; other = start.next_seat(other)) {
    theirs += 2 / static_cast<float>(start.dice[other]);
  }
  const auto others = static_cast<float>(std::popcount(start.seats) - 1);
  const float swing = (2 / static_cast<float>(start.dice[seat])) + (theirs / (others * others));
  return swing * std::max(chances[seat] * (1 - chances[seat]), 0.01F);
}

// NOLINTNEXTLINE(*-member-init): a payoff is written before it is known.
RoundPayoffs::RoundPayoffs(const MatchEquity& equity, const RoundStart& start)
    : equity_(&equity), start_(start), chances_(equity.estimates(start)) {
  stakes_.fill(1);
  for (Seat seat = 0; seat < start.players; ++seat) {
    if (start.dice[seat] == 0) continue;
    // Under some rules a die hardly matters, and a tiny unit would only magnify the model's errors.
    const float least = 0.25F * rough_stake(start, chances_, seat);
    stakes_[seat] = std::max(change(seat, -1, false)[seat] - change(seat, 1, false)[seat], least);
  }
}

const BySeat& RoundPayoffs::of(Seat caller, int surplus, bool calza) const {
  if (calza) {
    surplus = surplus == 0 ? 0 : 1;
  } else if (start_.rules.penalty == Penalty::kDifference) {
    surplus = std::clamp(surplus, -kMaxDice, static_cast<int>(start_.dice[caller]));
  } else {
    surplus = surplus < 0 ? -1 : 1;
  }
  const int ending = (caller * kEndings) + (calza ? surplus : 2 + kMaxDice + surplus);
  BySeat& payoffs = payoffs_[ending];
  if (!known_[ending]) {
    known_.set(ending);
    payoffs = change(caller, surplus, calza);
    for (std::size_t seat = 0; seat < payoffs.size(); ++seat) payoffs[seat] /= stakes_[seat];
  }
  return payoffs;
}

BySeat RoundPayoffs::change(Seat caller, int surplus, bool calza) const {
  Seat claimant = caller;
  while (start_.next_seat(claimant) != caller) claimant = start_.next_seat(claimant);
  const Call call{
      .claimant = claimant, .caller = caller, .quantity = 0, .count = surplus, .calza = calza};
  BySeat changes = equity_->estimates(start_.after(call));
  for (std::size_t seat = 0; seat < changes.size(); ++seat) changes[seat] -= chances_[seat];
  return changes;
}

}  // namespace dudo
