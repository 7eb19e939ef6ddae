#include "dudo/equity/match_equity.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "dudo/support/error.hpp"
#include "game/order_family.hpp"
#include "support/field.hpp"
#include "support/portable_exp.hpp"

namespace dudo {
namespace {

// The weights of a seat's score. Files hold them in this order.
constexpr int kPenalties = 3;
constexpr auto kDice = kNoFields.then(kPenalties, 6, kMaxDice);
constexpr auto kTurn = kDice.then(kPenalties, 2, 6, kMaxPlayers);
constexpr auto kNext = kTurn.then(kPenalties, 2, kMaxDice, kMaxDice);
constexpr auto kDuel = kNext.then(kPenalties, 5, 2, kMaxDice, kMaxDice);
constexpr auto kPrevious = kDuel.then(kPenalties, kMaxDice, kMaxDice);
constexpr auto kLearner = kPrevious.then(2, 6, kMaxDice);
// Those of `Detail::kAllRules`. Each is for two players, three or more.
constexpr int kLadders = 7;
constexpr int kOpeners = 4;
constexpr auto kLadderTurn = kLearner.then(kLadders, kPenalties, 3, 4, 3);
constexpr auto kLadderDice = kLadderTurn.then(kLadders, kPenalties, 3, kMaxDice);
constexpr auto kOpenerDice = kLadderDice.then(kOpeners, kPenalties, 3, 2, kMaxDice);
constexpr auto kCalzaDice = kOpenerDice.then(4, 3, kMaxDice);
constexpr auto kLeader = kCalzaDice.then(kPenalties, kMaxDice, kMaxDice);

int ladder_family(const Rules& rules) {
  if (!rules.wild) return kLadders - 2;
  if (rules.wild_claims == WildClaims::kCancel) return kLadders - 1;
  return static_cast<int>(order_family(rules));
}

/// Calls `visit(seat, index)` for each weight of each seat that has dice.
template <class Visit>
void for_each_weight(const RoundStart& start, Seat learner, bool all_rules, Visit visit) {
  const Rules& rules = start.rules;
  const Penalty penalty = rules.penalty;
  const int left = std::popcount(start.seats);
  const int size = left - 2;
  std::array<Seat, kMaxPlayers> seats{start.opener};
  for (int turn = 1; turn < left; ++turn) seats[turn] = start.next_seat(seats[turn - 1]);
  for (int turn = 0; turn < left; ++turn) {
    const Seat seat = seats[turn];
    const int dice = start.dice[seat] - 1;
    const int next = start.dice[seats[turn + 1 == left ? 0 : turn + 1]] - 1;
    const int previous = start.dice[seats[(turn == 0 ? left : turn) - 1]] - 1;
    visit(seat, kDice(penalty, size, dice));
    visit(seat, kTurn(penalty, start.palifico, size, turn));
    visit(seat, left == 2 ? kDuel(penalty, order_family(rules), turn, dice, next)
                          : kNext(penalty, turn, dice, next));
    visit(seat, kPrevious(penalty, dice, previous));
    visit(seat, kLearner(seat == learner, size, dice));
    if (!all_rules) continue;
    int leader = penalty == Penalty::kShed ? kMaxDice : 0;
    for (int other = 0; other < left; ++other) {
      const int theirs = other == turn ? leader : start.dice[seats[other]] - 1;
      leader = penalty == Penalty::kShed ? std::min(leader, theirs) : std::max(leader, theirs);
    }
    const int prize = rules.allows_calza(left) ? 1 + static_cast<int>(rules.calza_prize) : 0;
    visit(seat, kLadderTurn(ladder_family(rules), penalty, size, turn, dice));
    visit(seat, kLadderDice(ladder_family(rules), penalty, size, dice));
    visit(seat, kOpenerDice(rules.next_opener, penalty, size, turn, dice));
    visit(seat, kCalzaDice(prize, size, dice));
    visit(seat, kLeader(penalty, dice, leader));
  }
}

/// The kernels take whole blocks.
constexpr std::size_t padded(int size) { return static_cast<std::size_t>(size + 15) / 16 * 16; }

}  // namespace

RoundStart::RoundStart(const Position& position)
    : rules(position.match_rules()),
      players(position.players()),
      seats(position.seats_in()),
      opener(position.opener()),
      palifico(position.palifico()) {
  for (Seat seat = 0; seat < players; ++seat) {
    dice[seat] = static_cast<std::uint8_t>(position.dice(seat));
    starting_dice[seat] = static_cast<std::uint8_t>(position.starting_dice(seat));
  }
}

RoundStart RoundStart::after(const Call& call) const {
  const Outcome outcome = outcome_of(rules, call, seats);
  RoundStart next = *this;
  Seats drops = 0;
  for (Seat seat = 0; seat < players; ++seat) {
    const int held = outcome.dice_after(seat, dice[seat], starting_dice[seat]);
    next.dice[seat] = static_cast<std::uint8_t>(held);
    if (held == 0) next.seats &= ~seat_bit(seat);
    if (held == 1 && dice[seat] > 1) drops |= seat_bit(seat);
  }
  next.palifico = rules.palifico && drops != 0 && std::popcount(next.seats) > 2;
  next.opener = outcome.opener(next.palifico ? drops : next.seats, opener);
  return next;
}

MatchEquity::MatchEquity(Detail detail)
    : weights(padded(detail == Detail::kAllRules ? kLeader.end() : kLearner.end())) {
  // Scores that are linear in the roots of the dice are within a few points under most rules.
  constexpr float kOwnDice = 3.4F;
  constexpr float kOwnDiceToShed = -2.1F;
  constexpr float kNextPlayersDice = -0.3F;  // The one who may challenge this seat's claims.
  for (const Penalty penalty : {Penalty::kOne, Penalty::kDifference, Penalty::kShed}) {
    const bool sheds = penalty == Penalty::kShed;
    for (int dice = 0; dice < kMaxDice; ++dice) {
      const float root = std::sqrt(static_cast<float>(dice + 1));
      for (int size = 0; size < kDice.sizes[1]; ++size) {
        weights[kDice(penalty, size, dice)] = root * (sheds ? kOwnDiceToShed : kOwnDice);
      }
      for (int own = 0; own < kMaxDice && !sheds; ++own) {
        weights[kNext(penalty, 0, own, dice)] = root * kNextPlayersDice;
        weights[kNext(penalty, 1, own, dice)] = root * kNextPlayersDice;
      }
    }
  }
}

BySeat MatchEquity::estimates(const RoundStart& start, Seat learner) const {
  BySeat scores{};
  if (const Seat winner = winner_of(start.rules, start.seats, start.players); winner != kNoSeat) {
    scores[winner] = 1;
    return scores;
  }
  for_each_weight(start, learner, weights.size() >= kLeader.end(),
                  [&](Seat seat, int index) { scores[seat] += weights[index]; });
  float sum = 0;
  for (Seat seat = 0; seat < start.players; ++seat) {
    sum += scores[seat] = start.dice[seat] > 0 ? portable_exp(scores[seat]) : 0;
  }
  for (float& score : scores) score /= sum;
  return scores;
}

void MatchEquity::add_gradient(const RoundStart& start, Seat learner, const BySeat& change,
                               std::span<float> gradient) const {
  for_each_weight(start, learner, weights.size() >= kLeader.end(),
                  [&](Seat seat, int index) { gradient[index] += change[seat]; });
}

double MatchEquity::chance(const RoundStart& start, Seat seat) const {
  const bool duel = std::popcount(start.seats) == 2 && start.dice[seat] > 0 &&
                    winner_of(start.rules, start.seats, start.players) == kNoSeat;
  const auto state =
      solved.find({start.dice[start.opener], start.dice[start.next_seat(start.opener)]});
  if (!duel || state == solved.end()) return estimates(start)[seat];
  const double value = (state->second.lower + state->second.upper) / 2;
  return (1 + (seat == start.opener ? value : -value)) / 2;
}

Round MatchEquity::round(const Position& position) const {
  if (position.players_left() != 2) throw InputError("this round has more than two players");
  const Rules& rules = position.match_rules();
  const std::array seats{position.opener(), position.next_seat(position.opener())};
  const auto payoff = [&](int caller, int surplus, bool calza) {
    const Call call{.claimant = seats[1 - caller],
                    .caller = seats[caller],
                    .quantity = 1,
                    .count = 1 + surplus,
                    .calza = calza};
    return (2 * after(position, call, seats[0])) - 1;
  };
  Payoffs payoffs;
  CalzaPayoffs calza{};
  for (const int caller : {0, 1}) {
    const int most = rules.penalty == Penalty::kDifference ? position.dice(seats[caller]) : 1;
    for (int lost = 1; lost <= most; ++lost) payoffs[caller].push_back(payoff(caller, lost, false));
    calza[caller] = {payoff(caller, 1, true), payoff(caller, 0, true)};
  }
  return {rules,
          {position.dice(seats[0]), position.dice(seats[1])},
          payoffs,
          rules.allows_calza(2) ? std::optional(calza) : std::nullopt};
}

}  // namespace dudo
