#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "dudo/game/round.hpp"

namespace dudo {

/// What the player to move knows.
struct Infoset {
  int hand;
  std::vector<Rung> history;
};

/// Numbers each player's information sets from 0, with no gaps: `history * hands + hand`.
///
/// The empty history comes first, and then the histories by rising opening. Of two with one
/// opening, the first is the one that ends, or else claims higher, where they part. If every higher
/// rung is a raise, that makes each rung a binary digit, the lowest the most significant.
class InfosetIndex {
 public:
  /// Throws TooLargeError if an index would not fit in 63 bits.
  explicit InfosetIndex(Round round);

  [[nodiscard]] std::int64_t size(Player player) const;

  /// The index, among those of the player to move, of a hand and a legal history.
  [[nodiscard]] std::int64_t index(const Infoset& infoset) const;

  /// Throws InputError if the index is out of range.
  [[nodiscard]] Infoset infoset(Player player, std::int64_t index) const;

 private:
  /// Of a player's histories that go through a spot where it is that player's turn or not: how many
  /// come before those with this claim next.
  [[nodiscard]] std::int64_t before(bool own_turn, Spot spot, Rung claim) const {
    return before_[own_turn ? 1 : 0][(spot * round_.ladder().size()) + claim];
  }

  Round round_;
  std::array<std::vector<std::int64_t>, 2> before_;
  std::array<std::int64_t, 2> histories_{};  ///< By player.
};

/// Reads one row of a batch: a roll, and action ids that are padded at the end with -1.
/// Throws InputError unless the player to move can be there.
Infoset read_infoset(const Round& round, std::span<const std::int64_t> roll,
                     std::span<const std::int64_t> action_ids);

/// The inverse of `read_infoset`. `action_ids` has room for the history.
void write_infoset(const Round& round, int hand, std::span<const Rung> history,
                   std::span<std::int64_t> roll, std::span<std::int64_t> action_ids);

}  // namespace dudo
