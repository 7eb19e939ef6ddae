#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dudo/game/ladder.hpp"
#include "dudo/game/rules.hpp"

namespace dudo {

/// All that a history decides about the rest of a round: its last claim, and how dice count.
using Spot = std::int16_t;
inline constexpr Spot kStart = 0;
inline constexpr Spot kNoSpot = -1;

/// A round of two players as a graph, which is all that a solver needs to know of the rules.
///
/// A move is a claim, or calza, and leads to a spot with a higher number. At any spot but the start
/// the player to move may instead end the round, and the dice are counted. So calza is like a claim
/// above the ladder, which leaves the other player no move.
class Spots {
 public:
  struct Move {
    Rung rung;
    Spot to;
  };

  Spots(const Rules& rules, const Ladder& ladder);

  /// The spot of a claim, while the wild face is as the rules began.
  static constexpr Spot plain(int rung) { return static_cast<Spot>(rung + 1); }

  [[nodiscard]] int size() const { return static_cast<int>(spots_.size()); }
  /// The rung that stands for calza in moves and trees: one above the ladder.
  [[nodiscard]] Rung calza_rung() const { return calza_rung_; }

  /// The legal moves, by rising rung.
  [[nodiscard]] std::span<const Move> moves(Spot spot) const { return spots_[spot].moves; }
  /// Where a move leads, or `kNoSpot` if it is illegal.
  [[nodiscard]] Spot after(Spot spot, int rung) const {
    return rung >= 0 && rung <= calza_rung_ ? after_[(spot * (calza_rung_ + 1)) + rung] : kNoSpot;
  }
  /// Throws IllegalMoveError unless every move is legal.
  [[nodiscard]] Spot after(std::span<const Rung> history) const;

  /// The rung of the last claim, or `kNoRung` at the start.
  [[nodiscard]] Rung rung(Spot spot) const { return spots_[spot].rung; }
  [[nodiscard]] bool is_calza(Spot spot) const { return spots_[spot].calza; }

  /// A tally is a way to count dice. There is one for each face, and where the wild face can be
  /// cancelled, another for each face after that.
  [[nodiscard]] int tallies() const { return tallies_; }
  [[nodiscard]] int tally(Spot spot) const { return spots_[spot].tally; }

  /// Groups the openings below a floor by the claims from that floor up that may follow them, and
  /// the spots that those lead to. It gives each rung below the floor the number of its group, from
  /// 0 in order of first appearance; a rung that may not open gets 0.
  [[nodiscard]] std::vector<std::uint8_t> passes(int floor) const;

 private:
  struct Facts {
    Rung rung;
    int tally;
    bool calza;
    std::vector<Move> moves;
  };

  Rung calza_rung_;
  int tallies_;
  std::vector<Facts> spots_;
  std::vector<Spot> after_;
};

}  // namespace dudo
