#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dudo/game/claim.hpp"
#include "dudo/game/rules.hpp"

namespace dudo {

/// A claim's place on the ladder, from 0.
using Rung = std::int16_t;
inline constexpr Rung kNoRung = -1;

/// The claims of a round in rising order. A raise is a claim on a higher rung.
class Ladder {
 public:
  Ladder(const Rules& rules, int total_dice);

  [[nodiscard]] int size() const { return static_cast<int>(claims_.size()); }
  [[nodiscard]] std::span<const Claim> claims() const { return claims_; }
  [[nodiscard]] Claim claim(int rung) const { return claims_[rung]; }

  /// `kNoRung` for a claim that is not on the ladder.
  [[nodiscard]] Rung rung(Claim claim) const {
    const int face = number(claim.face);
    const bool in_range = claim.quantity >= 1 && claim.quantity <= ids_.starting_dice &&
                          face >= 1 && face <= ids_.faces;
    return in_range ? rungs_[ids_.of(claim)] : kNoRung;
  }

  [[nodiscard]] bool may_open(int rung) const { return may_open_[rung] != 0; }

  /// Whether `rung` may follow `last`, which is `kNoRung` before the opening.
  [[nodiscard]] bool may_follow(int last, int rung) const {
    if (rung <= last) return false;
    if (last == kNoRung) return may_open(rung);
    return !strict_ || claims_[rung].face >= claims_[last].face;
  }
  /// Whether a raise must also keep or raise the face. If not, every higher rung is a raise.
  [[nodiscard]] bool strict() const { return strict_; }

  /// Throws the IllegalMoveError that says why `made` may not follow `last`.
  [[noreturn]] void refuse(int last, Claim made) const;

  /// The rungs of a history. Throws IllegalMoveError, naming the claim at fault.
  [[nodiscard]] std::vector<Rung> rungs_of(std::span<const Claim> history) const;

 private:
  ActionIds ids_;
  bool strict_;
  Face barred_opening_{};
  int least_opening_;
  std::vector<std::uint8_t> may_open_;
  std::vector<Claim> claims_;
  std::vector<Rung> rungs_;
};

}  // namespace dudo
