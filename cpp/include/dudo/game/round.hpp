#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "dudo/game/action.hpp"
#include "dudo/game/hands.hpp"
#include "dudo/game/ladder.hpp"
#include "dudo/game/outcome.hpp"
#include "dudo/game/rules.hpp"
#include "dudo/game/spots.hpp"

namespace dudo {

enum class Player : std::uint8_t { kOpener, kResponder };

inline constexpr std::array kPlayers{Player::kOpener, Player::kResponder};
constexpr int seat(Player player) { return static_cast<int>(player); }
constexpr Player other(Player player) { return kPlayers[1 - seat(player)]; }
/// Who moves after `claims` claims.
constexpr Player player_after(std::size_t claims) { return kPlayers[claims % 2]; }

/// The opener's payoff by who loses the challenge and how many dice: `[seat][dice lost - 1]`.
/// A row has one value for each die of that player under `Penalty::kDifference`, or else just one.
using Payoffs = std::array<std::vector<double>, 2>;

/// The opener's payoff after calza: `[the caller's seat][0 if the call is wrong, 1 if right]`.
using CalzaPayoffs = std::array<std::array<double, 2>, 2>;

/// One round between two players. It is immutable, and cheap to copy.
class Round {
 public:
  /// Pays +1 to the winner of the challenge and -1 to the loser.
  Round(const Rules& rules, std::array<int, 2> dice);
  /// Without payoffs of its own, calza pays as a challenge does that costs its loser one die.
  Round(const Rules& rules, std::array<int, 2> dice, Payoffs payoffs,
        std::optional<CalzaPayoffs> calza_payoffs = std::nullopt);

  [[nodiscard]] const Rules& rules() const { return tables_->rules; }
  [[nodiscard]] const Ladder& ladder() const { return tables_->ladder; }
  [[nodiscard]] const Spots& spots() const { return tables_->spots; }
  [[nodiscard]] const Payoffs& payoffs() const { return tables_->payoffs; }
  [[nodiscard]] const CalzaPayoffs& calza_payoffs() const { return tables_->calza_payoffs; }
  [[nodiscard]] bool has_calza() const { return rules().allows_calza(2); }
  [[nodiscard]] const Hands& hands(Player player) const { return tables_->hands[seat(player)]; }
  [[nodiscard]] int dice(Player player) const { return hands(player).dice(); }
  [[nodiscard]] int total_dice() const { return dice(Player::kOpener) + dice(Player::kResponder); }
  [[nodiscard]] ActionIds action_ids() const {
    return {.starting_dice = total_dice(), .faces = rules().faces};
  }
  [[nodiscard]] int num_actions() const { return action_ids().calza() + (has_calza() ? 1 : 0); }
  /// The claim on a rung, or calza on `spots().calza_rung()`.
  [[nodiscard]] Action action(int rung) const {
    return rung == spots().calza_rung() ? Action::calza() : ladder().claim(rung);
  }

  /// For each of a player's hands, how many of its dice count under a tally of `spots()`.
  [[nodiscard]] std::span<const std::uint8_t> counts(Player player, int tally) const {
    return tables_->counts[seat(player)][tally];
  }

  /// What `player` earns by a call.
  [[nodiscard]] double payoff(Player player, const Call& call) const;

  /// How the round ends at a spot to which `mover` led, if `count` of all the dice count there.
  [[nodiscard]] Outcome outcome_at(Player mover, Spot spot, int count) const;
  /// What `player` earns by that.
  [[nodiscard]] double payoff_at(Player player, Player mover, Spot spot, int count) const;

  /// What `player` earns when the claim that `claimant` made on `rung` is challenged, and `count`
  /// of all the dice count toward it.
  [[nodiscard]] double payoff(Player player, Player claimant, int rung, int count) const;

  /// The opener's payoff when `call` answers the last claim of `history`, with these rolls.
  [[nodiscard]] double payoff(std::span<const Face> opener, std::span<const Face> responder,
                              std::span<const Claim> history,
                              Action call = Action::challenge()) const;

  /// The opener's least and greatest payoff.
  [[nodiscard]] std::pair<double, double> payoff_range() const;
  /// The largest payoff in absolute value.
  [[nodiscard]] double payoff_scale() const;

 private:
  [[nodiscard]] Call call_at(Player mover, Spot spot, int count) const;

  struct Tables {
    Rules rules;
    std::array<Hands, 2> hands;
    Ladder ladder;
    Spots spots;
    Payoffs payoffs;
    CalzaPayoffs calza_payoffs;
    std::array<std::vector<std::vector<std::uint8_t>>, 2> counts;
  };
  std::shared_ptr<const Tables> tables_;
};

}  // namespace dudo
