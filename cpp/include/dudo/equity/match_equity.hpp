#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "dudo/game/position.hpp"
#include "dudo/match/states.hpp"

namespace dudo {

/// A number for each seat, with room for the kernels.
using BySeat = std::array<float, 16>;

/// What is left of a match between two rounds.
struct RoundStart {
  /// The start of the position's round.
  explicit RoundStart(const Position& position);

  /// The start of the next round. It takes every drop to one die for that seat's first.
  [[nodiscard]] RoundStart after(const Call& call) const;
  [[nodiscard]] Seat next_seat(Seat seat) const { return first_seat(seats, seat + 1); }

  friend bool operator==(const RoundStart&, const RoundStart&) = default;

  Rules rules;
  int players;
  Seats seats;  ///< Those that have dice.
  Seat opener;
  bool palifico;
  std::array<std::uint8_t, kMaxPlayers> dice{};
  std::array<std::uint8_t, kMaxPlayers> starting_dice{};
};

/// Each seat's chance to win the match, between rounds. It is an estimate: the softmax of the
/// seats' scores, each a sum of weights that training learns. A round pays each seat the change in
/// its chance, so training needs to know nothing of what a penalty or a calza is worth.
class MatchEquity {
 public:
  /// Whether the weights tell the rules apart by more than the penalty.
  enum class Detail : std::uint8_t { kPenalty, kAllRules };

  /// A first guess, from the dice alone.
  explicit MatchEquity(Detail detail = Detail::kAllRules);

  /// The estimates. `learner` is a seat that plays unlike all the others, if there is one.
  [[nodiscard]] BySeat estimates(const RoundStart& start, Seat learner = kNoSeat) const;
  /// Adds the gradient of the weights that moves those estimates by `change`.
  void add_gradient(const RoundStart& start, Seat learner, const BySeat& change,
                    std::span<float> gradient) const;

  /// One seat's estimate, or the value of its state where that is solved.
  [[nodiscard]] double chance(const RoundStart& start, Seat seat) const;
  /// The chance at the start of the position's round.
  [[nodiscard]] double before(const Position& position, Seat seat) const {
    return chance(RoundStart(position), seat);
  }
  /// The chance once `call` has ended that round.
  [[nodiscard]] double after(const Position& position, const Call& call, Seat seat) const {
    return chance(RoundStart(position).after(call), seat);
  }

  /// The round of the last two players, paying from -1 for a lost match to +1 for a won one.
  /// Throws InputError if more are left.
  [[nodiscard]] Round round(const Position& position) const;

  std::vector<float> weights;
  StateBounds solved;  ///< Of the match of two under the rules that are asked about.
};

}  // namespace dudo
