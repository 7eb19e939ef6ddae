#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dudo/game/claim.hpp"

namespace dudo {

inline constexpr int kMaxPlayers = 10;
inline constexpr int kMaxDice = 10;  // per player
inline constexpr int kMaxFaces = 12;

enum class Order : std::uint8_t { kDudo, kPerudo, kQuantity, kFace, kStrict, kWildHigh };
enum class WildClaims : std::uint8_t { kAlways, kNotOpening, kNever, kCancel };
enum class Penalty : std::uint8_t { kOne, kDifference, kShed };
enum class NextOpener : std::uint8_t { kWinner, kLoser, kAfterLoser, kRotate };
enum class CalzaPrize : std::uint8_t { kRegain, kClaimant, kOthers };
enum class PalificoChange : std::uint8_t { kNever, kVeterans };

/// What a challenge costs its loser, before the cap of the dice that the loser has.
struct Verdict {
  bool claim_holds;
  int dice_lost;
  /// Whether every player but the claimant loses a die, as on an exact claim under `kDifference`.
  bool costs_everyone;
};

/// The options of the game, which options.hpp describes. The defaults are the preset "dudo".
struct Rules {
  int faces = 6;
  std::optional<Face> wild = Face{1};
  Order order = Order::kDudo;
  WildClaims wild_claims = WildClaims::kAlways;
  Penalty penalty = Penalty::kDifference;
  NextOpener next_opener = NextOpener::kWinner;
  bool palifico = false;
  bool calza = false;
  int min_opening = 1;
  int calza_players = 3;
  CalzaPrize calza_prize = CalzaPrize::kRegain;
  bool calza_anyone = false;
  PalificoChange palifico_change = PalificoChange::kNever;

  static Rules preset(std::string_view name, int faces = 6);
  static std::vector<std::string> preset_names();

  /// Throws InputError unless each option is in range, and they can be played together.
  void validate() const;

  [[nodiscard]] bool allows_calza(int players) const { return calza && players >= calza_players; }

  /// Whether a claim on this face leaves no face wild for the rest of the round.
  [[nodiscard]] bool cancels_wild(Face claimed) const {
    return wild_claims == WildClaims::kCancel && claimed == wild;
  }
  [[nodiscard]] Rules without_wild() const {
    Rules rules = *this;
    rules.wild = std::nullopt;
    return rules;
  }

  /// Whether a die that shows `shown` counts toward a claim on `claimed`.
  [[nodiscard]] bool counts(Face shown, Face claimed) const {
    return shown == claimed || shown == wild;
  }

  /// The chance that one unseen die counts toward a claim on `claimed`.
  [[nodiscard]] double chance_to_count(Face claimed) const {
    return (wild && claimed != wild ? 2.0 : 1.0) / faces;
  }

  /// The outcome of challenging a claim of `quantity` when `count` dice count toward it.
  [[nodiscard]] Verdict judge(int quantity, int count) const {
    const int surplus = count - quantity;
    const bool by_difference = penalty == Penalty::kDifference;
    const int difference = surplus < 0 ? -surplus : surplus;
    return {.claim_holds = surplus >= 0,
            .dice_lost = by_difference && surplus != 0 ? difference : 1,
            .costs_everyone = by_difference && surplus == 0};
  }

  friend bool operator==(const Rules&, const Rules&) = default;
};

/// Throws InputError unless one player may hold this many dice.
void validate_dice(int dice);

/// If two players' games under `from` and `to` differ only in the names of the faces, the face of
/// `to` for each face of `from`, from face 1 on. Claims then correspond rung by rung.
std::optional<std::vector<Face>> two_player_relabelling(const Rules& from, const Rules& to);

}  // namespace dudo
