#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "dudo/game/action.hpp"
#include "dudo/game/hand.hpp"
#include "dudo/game/match.hpp"

namespace dudo {

/// All that is public in a round: who has how many dice, and the claims so far.
/// It points into its match, so some copy of that `Match` must outlive it.
class Position {
 public:
  /// The start of a round, with 0 dice for a player who is out. Throws InputError if the match
  /// has no such round. Those now down to one die have used their palifico, as have `had_palifico`.
  Position(const Match& match, std::span<const int> dice, Seat opener, bool palifico = false,
           Seats had_palifico = 0);

  /// This round before its opening.
  [[nodiscard]] Position start() const;

  /// The rules in force. They have no wild face in a palifico round, or once it is cancelled.
  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] const Rules& match_rules() const { return tables_->plain.rules; }
  [[nodiscard]] const Ladder& ladder() const { return *ladder_; }
  [[nodiscard]] bool palifico() const { return palifico_; }
  /// The seats that may change the face of this palifico round. Any other round has none.
  [[nodiscard]] Seats veterans() const { return veterans_; }

  /// The seats, those that are out included.
  [[nodiscard]] int players() const { return players_; }
  [[nodiscard]] int players_left() const { return players_left_; }
  /// Those that have dice.
  [[nodiscard]] Seats seats_in() const { return seats_in_; }
  [[nodiscard]] int dice(Seat seat) const { return dice_[seat]; }
  [[nodiscard]] int starting_dice(Seat seat) const { return tables_->dice[seat]; }
  [[nodiscard]] int total_dice() const { return total_dice_; }

  [[nodiscard]] Seat opener() const { return opener_; }
  /// Whose turn it is.
  [[nodiscard]] Seat player() const { return player_; }
  /// Who made the last claim, or `kNoSeat`.
  [[nodiscard]] Seat claimant() const { return claimant_; }
  /// The next seat that has dice.
  [[nodiscard]] Seat next_seat(Seat seat) const { return first_seat(seats_in_, seat + 1); }

  [[nodiscard]] int num_claims() const { return num_claims_; }
  /// `kNoRung` before the opening.
  [[nodiscard]] Rung last_rung() const { return last_rung_; }
  /// Only after the opening.
  [[nodiscard]] Claim last_claim() const { return ladder_->claim(last_rung_); }

  /// Calls `visit(seat, claim)` for each claim of the round, from the opening on.
  template <class Visit>
  void for_each_claim(Visit visit) const {
    Seat maker = opener_;
    for (int word = 0; word * kWordBits <= last_rung_; ++word) {
      for (std::uint64_t bits = claimed_[word]; bits != 0; bits &= bits - 1) {
        visit(maker, ladder_->claim((word * kWordBits) + std::countr_zero(bits)));
        maker = next_seat(maker);
      }
    }
  }

  /// The raises lie above `last_rung()` and below this rung, and `may_claim` says which are
  /// legal. It is 0 once the match is over.
  [[nodiscard]] int end_rung() const { return end_rung_; }
  [[nodiscard]] bool may_claim(int rung) const {
    return rung < end_rung_ && ladder_->may_follow(last_rung_, rung) &&
           (kept_face_ == Face{} || ladder_->claim(rung).face == kept_face_);
  }
  /// Whether some rungs between the last claim and `end_rung()` may be no raises.
  [[nodiscard]] bool skips_rungs() const { return ladder_->strict() || kept_face_ != Face{}; }
  [[nodiscard]] bool may_challenge() const { return last_rung_ != kNoRung; }
  [[nodiscard]] bool may_calza() const {
    return rules_->allows_calza(players_left_) && may_challenge();
  }
  /// The same for any seat, whether or not it is its turn.
  [[nodiscard]] bool may_calza(Seat seat) const {
    const bool other = seat >= 0 && seat < players_ && seat != claimant_ && dice_[seat] > 0;
    return may_calza() && (seat == player_ || (rules_->calza_anyone && other));
  }
  [[nodiscard]] bool is_legal(Action action) const {
    if (action.is_claim()) return may_claim(ladder_->rung(action.claim()));
    return action.is_challenge() ? may_challenge() : may_calza();
  }
  /// The claims in rising order, then the challenge, then calza.
  [[nodiscard]] std::vector<Action> legal_actions() const;

  /// Makes a claim for the player to move. Throws IllegalMoveError, and then changes nothing.
  void claim(Claim claim) {
    const Rung rung = ladder_->rung(claim);
    if (!may_claim(rung)) refuse(claim);
    claimed_[rung / kWordBits] |= std::uint64_t{1} << (static_cast<unsigned>(rung) % kWordBits);
    if (rules_->cancels_wild(claim.face)) rules_ = &tables_->wild_cancelled;
    last_rung_ = rung;
    ++num_claims_;
    claimant_ = player_;
    player_ = static_cast<std::int16_t>(next_seat(player_));
    if (palifico_) keep_face(claim.face);
  }

  /// Throws the IllegalMoveError that says why an illegal action is illegal.
  [[noreturn]] void refuse(Action action) const;
  [[noreturn]] void refuse(Action action, Seat seat) const;

 private:
  friend class Table;

  static constexpr int kWordBits = 64;
  static constexpr int kWords = (kMaxPlayers * kMaxDice * kMaxFaces / kWordBits) + 1;

  explicit Position(const Match& match);
  void set_dice(Seat seat, int dice);
  [[nodiscard]] Seats down_to_one_die() const;
  void start_round(Seat opener, bool palifico, Seats had_palifico);
  void keep_face(Face face);

  const Match::Tables* tables_;
  const Rules* rules_ = nullptr;
  const Ladder* ladder_ = nullptr;
  Rung last_rung_ = kNoRung;
  Rung end_rung_ = 0;
  std::int16_t num_claims_ = 0;
  std::int16_t opener_ = 0;
  std::int16_t player_ = 0;
  std::int16_t claimant_ = kNoSeat;
  std::uint16_t seats_in_ = 0;
  std::uint16_t veterans_ = 0;
  std::uint8_t players_;
  std::uint8_t players_left_ = 0;
  std::uint8_t total_dice_ = 0;
  bool palifico_ = false;
  Face kept_face_{};  ///< To which the mover is held, where `end_rung_` cannot say so.
  std::array<std::uint8_t, kMaxPlayers> dice_{};
  /// Claims only rise and seats take turns, so a bit for each rung is the whole history.
  std::array<std::uint64_t, kWords> claimed_{};
};

class Past;
/// The past of a match's first round.
extern const Past kNoPast;

/// What one seat knows: the public position, the finished rounds and its own hand. The position and
/// the past must outlive it.
class View {
 public:
  View(const Position& position, Seat seat, Hand hand, const Past& past = kNoPast)
      : position_(&position), past_(&past), hand_(hand), seat_(seat) {}

  [[nodiscard]] const Position& position() const { return *position_; }
  [[nodiscard]] const Rules& rules() const { return position_->rules(); }
  [[nodiscard]] Seat seat() const { return seat_; }
  [[nodiscard]] Hand hand() const { return hand_; }
  /// The match's finished rounds. Throws InputError at a table that keeps none, as no bot there
  /// says that it `reads_past()`.
  [[nodiscard]] const Past& past() const;

  /// How many of this seat's dice count toward a claim on `face`.
  [[nodiscard]] int count(Face face) const { return hand_.count(rules(), face); }
  [[nodiscard]] int unseen_dice() const { return position_->total_dice() - position_->dice(seat_); }
  /// The chance that a claim is true, given the hand alone.
  [[nodiscard]] double claim_probability(Claim claim) const;

 private:
  friend class Table;

  const Position* position_;
  const Past* past_;  ///< Null where it is not kept.
  Hand hand_;
  Seat seat_;
};

/// The view in words, for messages.
std::string to_string(const View& view);

}  // namespace dudo
