#pragma once

#include <array>
#include <bitset>

#include "dudo/equity/match_equity.hpp"

namespace dudo {

/// About how much of its chance a seat has at stake in a round, given every seat's chance.
float rough_stake(const RoundStart& start, const BySeat& chances, Seat seat);

/// What each call of one round pays: the change in each seat's chance to win the match. A seat's
/// unit is its own stake, so that one network serves a first round and a last. Payoffs are found
/// when first asked for, so only one thread may use it. The equity must outlive it.
class RoundPayoffs {
 public:
  RoundPayoffs(const MatchEquity& equity, const RoundStart& start);

  [[nodiscard]] const RoundStart& start() const { return start_; }
  /// How much better for a seat's chance it is to win a challenge than to lose it.
  [[nodiscard]] float stake(Seat seat) const { return stakes_[seat]; }

  /// For a call in turn. `surplus` is the count less the claim's quantity.
  [[nodiscard]] const BySeat& of(Seat caller, int surplus, bool calza = false) const;

 private:
  static constexpr int kEndings = (2 * kMaxDice) + 3;

  [[nodiscard]] BySeat change(Seat caller, int surplus, bool calza) const;

  const MatchEquity* equity_;
  RoundStart start_;
  BySeat chances_;
  BySeat stakes_{};
  mutable std::bitset<std::size_t{kMaxPlayers} * kEndings> known_;
  mutable std::array<BySeat, std::size_t{kMaxPlayers} * kEndings> payoffs_;
};

}  // namespace dudo
