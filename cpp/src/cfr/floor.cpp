#include "cfr/floor.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "cfr/tuning.hpp"
#include "ranges/range.hpp"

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

/// How many claims are true on average. Those of one face add up to its expected count.
double true_claims(const Subgame& subgame) {
  const Round& round = subgame.round();
  double total = 0;
  for (int rung = 0; rung < round.ladder().size(); ++rung) {
    const Claim claim = round.ladder().claim(rung);
    if (!subgame.is_whole()) {
      total += chance_true(subgame, Spots::plain(rung));
    } else if (claim.quantity == 1) {
      total += round.total_dice() * round.rules().chance_to_count(claim.face);
    }
  }
  return total;
}

void mark_forced(const Tree& stored, NodeId node, const ForcedPlay& forced,
                 std::vector<bool>& marks) {
  if (node == kNoNode) return;
  marks[node] = true;
  for (const ForcedPlay& next : forced.children()) {
    mark_forced(stored, stored.child(node, next.move().rung), next, marks);
  }
}

/// No floor at all, if this one leaves out no claim of the subgame.
Floor unless_passed(const Subgame& subgame, Floor floor) {
  const auto history = subgame.history();
  return !history.empty() && floor.rung <= history.back() + 1 ? Floor{} : floor;
}

}  // namespace

double chance_true(const Subgame& subgame, Spot spot) {
  const Round& round = subgame.round();
  const int tally = round.spots().tally(spot);
  const int quantity = round.ladder().claim(round.spots().rung(spot)).quantity;
  const ByCount openers = Range::prior(subgame, Player::kOpener).by_count(tally);
  const ByCount responders = Range::prior(subgame, Player::kResponder).by_count(tally);
  double chance = 0;
  for (int own = 0; own <= kMaxDice; ++own) {
    for (int theirs = std::max(0, quantity - own); theirs <= kMaxDice; ++theirs) {
      chance += openers[own] * responders[theirs];
    }
  }
  return chance;
}

Floor Floor::first(const KernelTables& tables, Player kept) {
  const Subgame& subgame = tables.subgame();
  const Round& round = subgame.round();
  const Rules& rules = round.rules();
  if (rules.order == Order::kFace) return {};  // There the low claims are not the likely ones.
  // A plain round this short starts with a joint run.
  if (!tables.is_plain() && round.ladder().size() <= kFloors.most_claims_without) return {};
  const int spare_dice = std::abs(round.dice(Player::kOpener) - round.dice(Player::kResponder));
  const double below = (kFloors.rungs_below_per_face * rules.faces) +
                       (kFloors.rungs_below_per_spare_die * spare_dice) -
                       (subgame.is_whole() ? 0 : kTuning.subgame_start.higher_floor);
  int rung = std::clamp(static_cast<int>(std::lround(true_claims(subgame) - below)), 0,
                        round.ladder().size() - 1);
  // A pass is never challenged, so no hand may be sure that it is false.
  for (int low = 0; kept == Player::kResponder && subgame.is_whole() && low < rung; ++low) {
    if (round.ladder().claim(low).quantity > round.dice(Player::kOpener)) rung = low;
  }
  while (rung > 0 && !round.ladder().may_open(rung)) --rung;
  return unless_passed(subgame, {.rung = rung});
}

Floor Floor::under(const Tree& stored, const KernelTables& tables, Player kept) {
  const Floor usual = first(tables, kept);
  std::vector<bool> is_forced(stored.size());
  mark_forced(stored, 0, tables.forced(), is_forced);
  std::set<int> rungs{usual.rung};
  if (stored.floor > 0) rungs.insert(stored.floor);
  for (NodeId node = 0; node < stored.size(); ++node) {
    if (!is_forced[node] && !stored.entries(node).empty()) rungs.insert(stored.rung[node]);
  }
  const int lowest = *rungs.begin();
  if (lowest == usual.rung) return usual;
  const int second = *std::next(rungs.begin());
  if (second > lowest + 1 && usual.lowered(tables.subgame(), kept).blind == lowest) {
    return {.rung = second, .blind = lowest, .blind_was_tried = 1};
  }
  return unless_passed(tables.subgame(), {.rung = lowest, .blind_was_tried = 1});
}

Floor Floor::lowered(const Subgame& subgame, Player kept) const {
  const Round& round = subgame.round();
  // Only the player who can have the last blind word gains by it.
  const int claim = highest_blind_claim(round, kept, kFloors.usable_chance);
  const int lead = highest_blind_claim(round, kept, kFloors.safe_chance) -
                   highest_blind_claim(round, other(kept), kFloors.safe_chance);
  const bool is_last = lead > 0 || (lead == 0 && kept == Player::kOpener);
  if (subgame.is_whole() && blind_was_tried == 0 && claim != kNoRung && claim < rung - 1 &&
      is_last) {
    return {.rung = rung, .blind = claim, .blind_was_tried = 1};
  }
  Floor next = *this;
  next.rung = std::max(rung - 1, 0);
  if (blind == next.rung) next.blind = kNoRung;
  return unless_passed(subgame, next);
}

std::vector<std::uint8_t> Floor::starts(const Round& round, bool blind_only) const {
  std::vector<std::uint8_t> allowed(round.spots().calza_rung() + 1);
  if (blind != kNoRung) allowed[blind] = 1;
  if (blind == kNoRung || !blind_only) std::fill(allowed.begin() + rung, allowed.end() - 1, 1);
  return allowed;
}

}  // namespace dudo::cfr
