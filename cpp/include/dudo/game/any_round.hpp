#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "dudo/game/multiway_round.hpp"
#include "dudo/game/round.hpp"

namespace dudo {

/// A round of two to six players, for what works alike at any table. It is cheap to copy.
class AnyRound {
 public:
  // NOLINTBEGIN(google-explicit-constructor): each of these is a round.
  AnyRound(Round round) : round_(std::move(round)) {}
  AnyRound(MultiwayRound round) : round_(std::move(round)) {}
  // NOLINTEND(google-explicit-constructor)

  /// Each is null for a round of the other kind.
  [[nodiscard]] const Round* of_two() const { return std::get_if<Round>(&round_); }
  [[nodiscard]] const MultiwayRound* multiway() const {
    return std::get_if<MultiwayRound>(&round_);
  }

  [[nodiscard]] const Rules& rules() const {
    return of_two() != nullptr ? of_two()->rules() : multiway()->rules();
  }
  [[nodiscard]] const Ladder& ladder() const {
    return of_two() != nullptr ? of_two()->ladder() : multiway()->ladder();
  }
  [[nodiscard]] const Spots& spots() const {
    return of_two() != nullptr ? of_two()->spots() : multiway()->spots();
  }
  [[nodiscard]] int players() const { return of_two() != nullptr ? 2 : multiway()->players(); }
  [[nodiscard]] const Hands& hands(Seat seat) const {
    return of_two() != nullptr ? of_two()->hands(kPlayers[seat]) : multiway()->hands(seat);
  }
  /// For each of a seat's hands, how many of its dice count under a tally of `spots()`.
  [[nodiscard]] std::span<const std::uint8_t> counts(Seat seat, int tally) const {
    return of_two() != nullptr ? of_two()->counts(kPlayers[seat], tally)
                               : multiway()->counts(seat, tally);
  }
  /// By seat.
  [[nodiscard]] std::vector<int> dice() const;
  [[nodiscard]] int total_dice() const {
    return of_two() != nullptr ? of_two()->total_dice() : multiway()->total_dice();
  }

  /// Who moves after `claims` claims.
  [[nodiscard]] Seat seat_after(std::size_t claims) const {
    return static_cast<Seat>(claims % players());
  }
  /// Throws InputError unless the round has this seat.
  void check_seat(Seat seat) const;

  [[nodiscard]] ActionIds action_ids() const {
    return {.starting_dice = total_dice(), .faces = rules().faces};
  }
  [[nodiscard]] int num_actions() const {
    return action_ids().calza() + (rules().allows_calza(players()) ? 1 : 0);
  }
  /// The id of the claim on a rung, or of calza on `spots().calza_rung()`. Any negative rung is the
  /// challenge.
  [[nodiscard]] int action_id(int rung) const;

  /// How the round ends at a spot to which `mover` led, if `count` of all the dice count there: the
  /// next seat challenges the mover's claim, or the mover's move was calza.
  [[nodiscard]] Call call_at(Seat mover, Spot spot, int count) const;
  /// What `seat` earns by a call.
  [[nodiscard]] double payoff(Seat seat, const Call& call) const;

 private:
  std::variant<Round, MultiwayRound> round_;
};

}  // namespace dudo
