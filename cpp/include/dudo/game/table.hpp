#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "dudo/game/past.hpp"
#include "dudo/game/position.hpp"
#include "dudo/support/random.hpp"

namespace dudo {

/// How a round ended.
struct Reveal {
  Claim claim;
  Seat claimant;
  Seat caller;  ///< Who challenged, or called calza.
  int count;    ///< The dice that counted toward the claim.
  bool calza;
  bool caller_right;
};

/// A match in play. A claim allocates nothing, nor does a call after `keep_no_past`.
class Table {
 public:
  /// The whole state but for the past, as plain numbers.
  using Snapshot = std::array<std::uint64_t, 2 + kMaxPlayers + Position::kWords>;

  /// The start of a match, which rolls all of its dice from `random`.
  Table(Match match, Random random);

  /// The start of some later round. `had_palifico` has a bit for each seat that has used its
  /// palifico, apart from those now down to one die, who all have. Throws InputError.
  Table(Match match, Random random, std::span<const int> dice, Seat opener, bool palifico = false,
        unsigned had_palifico = 0);

  /// Throws InputError unless this is the snapshot of a table of this match.
  static Table from_snapshot(Match match, const Snapshot& snapshot);
  [[nodiscard]] Snapshot snapshot() const;

  /// Starts the match again.
  void restart(Random random);

  /// Replaces the rounds that came before this one. They are kept from now on.
  void set_past(Past past) { past_ = std::move(past); }
  /// For a hot loop in which no bot reads the past.
  void keep_no_past() { past_.reset(); }
  [[nodiscard]] bool keeps_past() const { return past_.has_value(); }
  /// Empty if it is not kept.
  [[nodiscard]] const Past& past() const { return past_ ? *past_ : kNoPast; }

  /// Replaces this round's roll. Later rolls stay as they would have been. Throws InputError
  /// unless each seat gets as many dice as it has.
  void deal(std::span<const Hand> hands);

  /// Rolls this round's dice again, but for the hands of `known`. They and all later rolls are
  /// those of a table that had begun with `random`.
  void resample(Seats known, Random random);

  /// Plays an action for `player()`. If it ends the round, the next one has been rolled on return.
  /// Throws IllegalMoveError, and then changes nothing.
  std::optional<Reveal> apply(Action action) {
    if (!action.is_claim()) return call(action, player());
    position_.claim(action.claim());
    return std::nullopt;
  }

  /// The same for a named seat. Only calza may come out of turn, where the rules let anyone call.
  std::optional<Reveal> apply(Action action, Seat seat);

  [[nodiscard]] const Match& match() const { return match_; }
  [[nodiscard]] const Position& position() const { return position_; }
  [[nodiscard]] Seat player() const { return position_.player(); }
  [[nodiscard]] Hand hand(Seat seat) const { return hands_[seat]; }
  [[nodiscard]] View view(Seat seat) const {
    View view(position_, seat, hands_[seat]);
    view.past_ = past_ ? &*past_ : nullptr;
    return view;
  }
  [[nodiscard]] bool had_palifico(Seat seat) const {
    return ((had_palifico_ >> static_cast<unsigned>(seat)) & 1U) != 0;
  }

  [[nodiscard]] int rounds_played() const { return rounds_played_; }
  [[nodiscard]] bool over() const { return position_.end_rung() == 0; }
  [[nodiscard]] bool truncated() const { return over() && winner_ == kNoSeat; }
  /// `kNoSeat` until the match is won.
  [[nodiscard]] Seat winner() const { return winner_; }
  /// 1 for the winner, and 0 for a player who is still playing. Those who go out together share
  /// the best place that is open to them, as do those who end with equal dice under `kShed`.
  [[nodiscard]] int place(Seat seat) const { return places_[seat]; }
  /// +1 for the winner and -1/(n-1) for each other player; 0 while there is no winner.
  [[nodiscard]] double payoff(Seat seat) const {
    if (winner() == kNoSeat) return 0;
    return seat == winner() ? 1 : -1.0 / (position_.players() - 1);
  }

 private:
  Reveal call(Action action, Seat caller);
  void remember(const Reveal& reveal, const Outcome& outcome);
  void next_round(const Outcome& outcome);
  void start_round(Seat opener, bool palifico);
  void find_winner();

  Match match_;
  std::optional<Past> past_ = Past();
  Random random_;
  std::uint16_t rounds_played_ = 0;
  std::uint16_t had_palifico_ = 0;
  std::int16_t winner_ = kNoSeat;
  std::array<std::uint8_t, kMaxPlayers> places_{};
  std::array<Hand, kMaxPlayers> hands_{};
  Position position_;
};

}  // namespace dudo
