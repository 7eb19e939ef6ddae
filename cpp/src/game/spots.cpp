#include "dudo/game/spots.hpp"

#include <algorithm>
#include <string>

#include "dudo/support/error.hpp"

namespace dudo {

// After the start come the rungs, then the rungs again with the wild face cancelled, and then calza
// on each of those.
Spots::Spots(const Rules& rules, const Ladder& ladder)
    : calza_rung_(static_cast<Rung>(ladder.size())) {
  const int countings = rules.wild && rules.cancels_wild(*rules.wild) ? 2 : 1;
  const int claims = countings * ladder.size();
  tallies_ = countings * rules.faces;
  spots_.push_back({.rung = kNoRung, .tally = 0, .calza = false, .moves = {}});
  for (int at = 0; at < (rules.allows_calza(2) ? 2 * claims : claims); ++at) {
    const auto rung = static_cast<Rung>(at % ladder.size());
    const int counting = at % claims / ladder.size();
    spots_.push_back({.rung = rung,
                      .tally = (counting * rules.faces) + number(ladder.claim(rung).face) - 1,
                      .calza = at >= claims,
                      .moves = {}});
  }

  after_.assign(spots_.size() * (calza_rung_ + 1), kNoSpot);
  for (int spot = kStart; spot <= claims; ++spot) {
    const auto allow = [&](int rung, int to) {
      spots_[spot].moves.push_back({static_cast<Rung>(rung), static_cast<Spot>(to)});
      after_[(spot * (calza_rung_ + 1)) + rung] = static_cast<Spot>(to);
    };
    for (int rung = spots_[spot].rung + 1; rung < ladder.size(); ++rung) {
      if (!ladder.may_follow(spots_[spot].rung, rung)) continue;
      const bool cancelled = spot > ladder.size() || rules.cancels_wild(ladder.claim(rung).face);
      allow(rung, plain(rung) + (cancelled ? ladder.size() : 0));
    }
    if (spot != kStart && rules.allows_calza(2)) allow(calza_rung_, spot + claims);
  }
}

Spot Spots::after(std::span<const Rung> history) const {
  Spot spot = kStart;
  for (const Rung move : history) {
    spot = after(spot, move);
    if (spot == kNoSpot) {
      throw IllegalMoveError("rung " + std::to_string(move) +
                             " is not a legal move in this history");
    }
  }
  return spot;
}

std::vector<std::uint8_t> Spots::passes(int floor) const {
  std::vector<std::uint8_t> group_of(floor);
  std::vector<std::vector<Spot>> groups;
  for (const Move opening : moves(kStart)) {
    if (opening.rung >= floor) break;
    std::vector<Spot> raises;
    for (int rung = floor; rung < calza_rung_; ++rung) raises.push_back(after(opening.to, rung));
    const auto group = std::ranges::find(groups, raises) - groups.begin();
    if (group == std::ssize(groups)) groups.push_back(raises);
    group_of[opening.rung] = static_cast<std::uint8_t>(group);
  }
  return group_of;
}

}  // namespace dudo
