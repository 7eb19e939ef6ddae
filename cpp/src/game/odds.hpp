#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "dudo/game/position.hpp"

namespace dudo {

inline constexpr int kMaxTableDice = kMaxPlayers * kMaxDice;

/// How many of some unseen dice count toward a claim, when each does with the same chance.
class Odds {
 public:
  explicit Odds(double chance);

  /// The shared table for claims on `face`.
  static const Odds& of(const Rules& rules, Face face);

  [[nodiscard]] double exactly(int count, int dice) const { return exactly_[dice][count]; }
  [[nodiscard]] double at_least(int count, int dice) const {
    if (count <= 0) return 1;
    return count > dice ? 0 : at_least_[dice][count];
  }

 private:
  using Grid = std::array<std::array<double, kMaxTableDice + 1>, kMaxTableDice + 1>;
  Grid exactly_{};
  Grid at_least_{};
};

/// The lowest legal claim on `face`, if there is one.
inline std::optional<Claim> lowest_claim(const Position& position, Face face) {
  const int last = position.last_rung();
  const auto is_higher = [&](int quantity) {
    return position.ladder().rung({quantity, face}) > last;
  };
  int quantity = last == kNoRung ? 1 : position.last_claim().quantity;
  while (is_higher(quantity - 1)) --quantity;
  while (quantity < position.total_dice() && !is_higher(quantity)) ++quantity;
  if (last == kNoRung) {
    const int surely_enough = std::min(position.rules().min_opening, position.total_dice());
    while (quantity < surely_enough && !position.is_legal(Claim{quantity, face})) ++quantity;
  }
  const Claim claim{quantity, face};
  return position.is_legal(claim) ? std::optional(claim) : std::nullopt;
}

}  // namespace dudo
