#include "dudo/game/ladder.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "dudo/support/error.hpp"

namespace dudo {
namespace {

bool counts_double(const Rules& rules, Claim claim) {
  return claim.face == rules.wild && (rules.order == Order::kDudo || rules.order == Order::kPerudo);
}

std::pair<int, int> sort_key(const Rules& rules, Claim claim) {
  const int face = number(claim.face);
  if (rules.order == Order::kFace) return {face, claim.quantity};
  if (rules.order == Order::kWildHigh && claim.face == rules.wild) {
    return {claim.quantity, kMaxFaces + 1};
  }
  if (!counts_double(rules, claim)) return {claim.quantity, face};
  return {2 * claim.quantity, rules.order == Order::kDudo ? 0 : kMaxFaces + 1};
}

}  // namespace

Ladder::Ladder(const Rules& rules, int total_dice)
    : ids_{.starting_dice = total_dice, .faces = rules.faces},
      strict_(rules.order == Order::kStrict),
      least_opening_(std::min(rules.min_opening, total_dice)) {
  rules.validate();
  if (total_dice < 1 || total_dice > kMaxPlayers * kMaxDice) {
    throw InputError("the dice on a table must be from 1 to " +
                     std::to_string(kMaxPlayers * kMaxDice) + ", not " +
                     std::to_string(total_dice));
  }
  if (rules.wild_claims == WildClaims::kNotOpening || rules.wild_claims == WildClaims::kNever) {
    barred_opening_ = rules.wild.value_or(Face{});
  }
  for (int id = 0; id < ids_.challenge(); ++id) {
    const Claim claim = ids_.claim(id);
    if (claim.face != rules.wild || rules.wild_claims != WildClaims::kNever)
      claims_.push_back(claim);
  }
  std::ranges::sort(claims_, {}, [&](Claim claim) { return sort_key(rules, claim); });
  rungs_.assign(ids_.challenge(), kNoRung);
  for (int rung = 0; rung < size(); ++rung) {
    const Claim made = claims_[rung];
    rungs_[ids_.of(made)] = static_cast<Rung>(rung);
    const int worth = made.quantity * (counts_double(rules, made) ? 2 : 1);
    may_open_.push_back(made.face != barred_opening_ && worth >= least_opening_ ? 1 : 0);
  }
}

void Ladder::refuse(int last, Claim made) const {
  const auto reason = [&]() -> std::string {
    const bool barred = made.face != Face{} && made.face == barred_opening_;
    if (rung(made) == kNoRung) {
      if (barred && made.quantity >= 1 && made.quantity <= ids_.starting_dice) {
        return "claims the wild face, which these rules forbid";
      }
      return "is not a claim here: quantities run from 1 to " + std::to_string(ids_.starting_dice) +
             " and faces from 1 to " + std::to_string(ids_.faces);
    }
    if (last == kNoRung) {
      if (barred) return "claims the wild face, which may not open a round";
      return "is too low to open: the least quantity is " + std::to_string(least_opening_);
    }
    if (rung(made) <= last) return "is not higher than " + to_string(claim(last));
    return "lowers the face of " + to_string(claim(last)) + ", which these rules forbid";
  };
  throw IllegalMoveError(to_string(made) + " " + reason());
}

std::vector<Rung> Ladder::rungs_of(std::span<const Claim> history) const {
  std::vector<Rung> rungs;
  rungs.reserve(history.size());
  for (const Claim made : history) {
    const Rung last = rungs.empty() ? kNoRung : rungs.back();
    if (!may_follow(last, rung(made))) refuse(last, made);
    rungs.push_back(rung(made));
  }
  return rungs;
}

}  // namespace dudo
