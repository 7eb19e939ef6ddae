#include "dudo/game/position.hpp"

#include <algorithm>
#include <utility>

#include "dudo/support/error.hpp"

namespace dudo {

Position::Position(const Match& match)
    : tables_(match.tables_.get()), players_(static_cast<std::uint8_t>(match.players())) {}

Position::Position(const Match& match, std::span<const int> dice, Seat opener, bool palifico,
                   Seats had_palifico)
    : Position(match) {
  if (std::cmp_not_equal(dice.size(), players())) {
    throw InputError("the match has " + std::to_string(players()) + " seats, not " +
                     std::to_string(dice.size()));
  }
  for (Seat seat = 0; seat < players(); ++seat) {
    if (dice[seat] < 0 || dice[seat] > starting_dice(seat)) {
      throw InputError("seat " + std::to_string(seat) + " starts with " +
                       std::to_string(starting_dice(seat)) + " dice, so it cannot hold " +
                       std::to_string(dice[seat]));
    }
    set_dice(seat, dice[seat]);
  }
  if (players_left() < 2) throw InputError("a round needs at least two players with dice");
  if (match.rules().penalty == Penalty::kShed && players_left() < players()) {
    throw InputError("every seat needs dice: under the penalty shed, a player with none has won");
  }
  if (opener < 0 || opener >= players() || dice[opener] == 0) {
    throw InputError("the opener must be a seat with dice, not " + std::to_string(opener));
  }
  if (palifico && !match.rules().palifico) {
    throw InputError("these rules have no palifico rounds; perudo-boxed has");
  }
  if (palifico && (players_left() < 3 || dice[opener] != 1)) {
    throw InputError("a palifico round needs three or more players, and an opener with one die");
  }
  start_round(opener, palifico, had_palifico | down_to_one_die());
}

Position Position::start() const {
  Position start = *this;
  start.start_round(opener_, palifico_, veterans_);
  return start;
}

Seats Position::down_to_one_die() const {
  Seats seats = 0;
  for (Seat seat = 0; seat < players(); ++seat) {
    if (dice(seat) == 1 && starting_dice(seat) > 1) seats |= seat_bit(seat);
  }
  return seats;
}

void Position::set_dice(Seat seat, int dice) {
  const Seats bit = seat_bit(seat);
  total_dice_ += dice - dice_[seat];
  players_left_ += (dice > 0 ? 1 : 0) - (dice_[seat] > 0 ? 1 : 0);
  seats_in_ = dice > 0 ? seats_in_ | bit : seats_in_ & ~bit;
  dice_[seat] = static_cast<std::uint8_t>(dice);
}

void Position::start_round(Seat opener, bool palifico, Seats had_palifico) {
  const Match::RoundKind& kind = palifico ? tables_->palifico : tables_->plain;
  rules_ = &kind.rules;
  ladder_ = &kind.ladders[total_dice_ - 1];
  claimed_[0] = 0;
  if (last_rung_ >= kWordBits) claimed_.fill(0);
  last_rung_ = kNoRung;
  end_rung_ = static_cast<Rung>(ladder_->size());
  num_claims_ = 0;
  opener_ = player_ = static_cast<std::int16_t>(opener);
  claimant_ = kNoSeat;
  palifico_ = palifico;
  kept_face_ = Face{};
  const bool may_change = palifico && rules_->palifico_change == PalificoChange::kVeterans;
  veterans_ = may_change ? had_palifico & seats_in_ & ~seat_bit(opener) : 0;
}

void Position::keep_face(Face face) {
  if (rules_->palifico_change == PalificoChange::kNever) {
    end_rung_ = static_cast<Rung>(number(face) * total_dice_);
  } else {
    kept_face_ = (veterans_ & seat_bit(player_)) == 0 ? face : Face{};
  }
}

std::vector<Action> Position::legal_actions() const {
  std::vector<Action> actions;
  actions.reserve(std::max(0, end_rung_ - last_rung_ + 1));
  for (int rung = last_rung_ + 1; rung < end_rung_; ++rung) {
    if (may_claim(rung)) actions.emplace_back(ladder_->claim(rung));
  }
  if (may_challenge()) actions.push_back(Action::challenge());
  if (may_calza()) actions.push_back(Action::calza());
  return actions;
}

void Position::refuse(Action action) const {
  if (end_rung_ == 0) throw IllegalMoveError("the match is over");
  if (action.is_calza() && !tables_->plain.rules.calza) {
    throw IllegalMoveError("these rules have no calza");
  }
  if (!action.is_claim()) {
    if (!may_challenge()) throw IllegalMoveError("a round must open with a claim");
    throw IllegalMoveError(palifico_ ? "calza is barred in a palifico round"
                                     : "calza is barred when two players remain");
  }
  const Claim claim = action.claim();
  if (palifico_ && may_challenge() && ladder_->rung(claim) != kNoRung &&
      claim.face != last_claim().face && (veterans_ & seat_bit(player_)) == 0) {
    const bool some_may = rules_->palifico_change == PalificoChange::kVeterans;
    throw IllegalMoveError(
        to_string(action) + " changes the face of " + to_string(last_claim()) +
        ", which a palifico round forbids" +
        (some_may ? " unless the player has had an earlier one of their own" : ""));
  }
  ladder_->refuse(last_rung_, claim);
}

void Position::refuse(Action action, Seat seat) const {
  if (seat == player_ || end_rung_ == 0 || (action.is_calza() && !may_calza())) refuse(action);
  const std::string who = "seat " + std::to_string(seat);
  if (seat < 0 || seat >= players() || dice(seat) == 0) {
    throw IllegalMoveError(who + " is not in the match");
  }
  if (action.is_calza() && rules_->calza_anyone) {
    throw IllegalMoveError(who + " may not call calza on its own claim");
  }
  throw IllegalMoveError("it is seat " + std::to_string(player_) + "'s turn, not " + who + "'s");
}

const Past& View::past() const {
  if (past_ != nullptr) return *past_;
  throw InputError("this table keeps no past: a bot that reads it must override reads_past");
}

double View::claim_probability(Claim claim) const {
  if (number(claim.face) < 1 || number(claim.face) > rules().faces) {
    throw InputError(to_string(claim) + " is not a claim here: faces run from 1 to " +
                     std::to_string(rules().faces));
  }
  if (claim.quantity <= count(claim.face)) return 1;
  const int needed = claim.quantity - count(claim.face);
  if (needed > unseen_dice()) return 0;
  const double chance = rules().chance_to_count(claim.face);
  std::vector<double> at_least(needed + 1, 0.0);
  at_least[0] = 1;
  for (int die = 0; die < unseen_dice(); ++die) {
    for (int k = needed; k > 0; --k) at_least[k] += chance * (at_least[k - 1] - at_least[k]);
  }
  return at_least[needed];
}

std::string to_string(const View& view) {
  const Position& position = view.position();
  std::string text = "seat " + std::to_string(view.seat()) + ", hand";
  for (const Face face : view.hand().faces()) text += ' ' + std::to_string(number(face));
  text += ", dice";
  for (Seat seat = 0; seat < position.players(); ++seat) {
    text += ' ' + std::to_string(position.dice(seat));
  }
  text += ", opener " + std::to_string(position.opener());
  if (position.palifico()) text += ", palifico";
  if (position.veterans() != 0) text += ", veterans";
  for (Seats rest = position.veterans(); rest != 0; rest &= rest - 1) {
    text += ' ' + std::to_string(std::countr_zero(rest));
  }
  text += position.num_claims() == 0 ? ", no claims yet" : ", claims";
  position.for_each_claim([&](Seat /*maker*/, Claim claim) { text += ' ' + to_string(claim); });
  return text;
}

}  // namespace dudo
