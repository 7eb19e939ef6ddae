#pragma once

#include <cstdint>

#include "coach/table_reader.hpp"

namespace dudo::coach {

/// What a seat can expect of the rest of a round.
struct Prospect {
  void add(const Prospect& other, double weight) {
    win += weight * other.win;
    loss += weight * other.loss;
    comes_back += weight * other.comes_back;
  }

  double win = 0;         ///< The chance to win the match,
  double loss = 0;        ///< to lose dice,
  double comes_back = 0;  ///< and to have another turn.
};

/// What each way to end a round is worth to one seat.
class Endings {
 public:
  /// With a `round`, its payoffs take the place of the equity. Both must outlive this.
  Endings(const MatchEquity& equity, const Round* round, Seat seat)
      : equity_(&equity), round_(round), seat_(seat) {}

  [[nodiscard]] Prospect of(const Position& position, const Call& call) const;
  /// How much better it is for the seat to win a challenge of its own than to lose it.
  [[nodiscard]] double stake(const Position& position) const;

 private:
  const MatchEquity* equity_;
  const Round* round_;
  Seat seat_;
};

/// The count toward a claim on `face`, given the view's hand. A count that the hand allows always
/// has some chance.
CountOdds count_odds(const View& view, const TableRanges& ranges, const Rules& rules, Face face);

struct MoveValue : Prospect {
  double challenged = 0;  ///< The chance that the next player challenges at once.
  double error = 0;       ///< The standard error of `win`.
};

struct WalkPlan {
  const TableReader& reader;
  const ReadTable& table;
  const Endings& endings;
  /// Lines of claims that are less likely than one in this many are sampled.
  double lines;
  std::uint64_t seed;
};

/// Walks the rest of the round after a legal move, over every seat's range. Each call on the way is
/// summed exactly, and the view's own later moves are `master`'s.
MoveValue walk_round(const View& view, Move move, const WalkPlan& plan);

}  // namespace dudo::coach
