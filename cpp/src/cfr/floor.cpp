#include "cfr/floor.hpp"

#include <algorithm>
#include <cmath>

#include "cfr/tuning.hpp"

namespace dudo::cfr {
namespace {

constexpr auto kFloors = kTuning.floors;

double chance_alone(const Hands& hands, Claim claim) {
  double chance = 0;
  for (int hand = 0; hand < hands.size(); ++hand) {
    if (hands.counts(claim.face)[hand] >= claim.quantity) chance += hands.probabilities()[hand];
  }
  return chance;
}

int highest_blind_claim(const Round& round, Player player, double chance) {
  const Ladder& ladder = round.ladder();
  for (int rung = ladder.size() - 1; rung >= 0; --rung) {
    const bool likely = chance_alone(round.hands(player), ladder.claim(rung)) > chance;
    if (likely && ladder.may_open(rung)) return rung;
  }
  return kNoRung;
}

}  // namespace

Floor Floor::first(const Round& round) {
  const Rules& rules = round.rules();
  if (rules.order == Order::kFace) return {};  // There the low claims are not the likely ones.
  // The chances that a face's claims are true add up to its expected count.
  double true_claims = 0;
  for (const Claim claim : round.ladder().claims()) {
    if (claim.quantity == 1) true_claims += round.total_dice() * rules.chance_to_count(claim.face);
  }
  const int spare_dice = std::abs(round.dice(Player::kOpener) - round.dice(Player::kResponder));
  const double below = (kFloors.rungs_below_per_face * rules.faces) +
                       (kFloors.rungs_below_per_spare_die * spare_dice);
  int rung =
      std::clamp(static_cast<int>(std::lround(true_claims - below)), 0, round.ladder().size() - 1);
  while (rung > 0 && !round.ladder().may_open(rung)) --rung;
  return {.rung = rung};
}

Floor Floor::lowered(const Round& round, Player kept) const {
  // Only the player who can have the last blind word gains by it.
  const int claim = highest_blind_claim(round, kept, kFloors.usable_chance);
  const int lead = highest_blind_claim(round, kept, kFloors.safe_chance) -
                   highest_blind_claim(round, other(kept), kFloors.safe_chance);
  const bool is_last = lead > 0 || (lead == 0 && kept == Player::kOpener);
  if (blind_was_tried == 0 && claim != kNoRung && claim < rung - 1 && is_last) {
    return {.rung = rung, .blind = claim, .blind_was_tried = 1};
  }
  Floor next = *this;
  next.rung = std::max(rung - 1, 0);
  if (blind == next.rung) next.blind = kNoRung;
  return next;
}

std::vector<std::uint8_t> Floor::starts(const Round& round, bool blind_only) const {
  std::vector<std::uint8_t> allowed(round.spots().calza_rung() + 1);
  if (blind != kNoRung) allowed[blind] = 1;
  if (blind == kNoRung || !blind_only) std::fill(allowed.begin() + rung, allowed.end() - 1, 1);
  return allowed;
}

}  // namespace dudo::cfr
