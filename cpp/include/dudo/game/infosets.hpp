#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "dudo/game/any_round.hpp"

namespace dudo {

class View;

/// What the player to move knows.
struct Infoset {
  int hand;
  std::vector<Rung> history;
};

/// An index in a round of any size: an unsigned integer, from its lowest word up.
using WideIndex = std::array<std::uint64_t, 12>;

/// Numbers each seat's information sets from 0, with no gaps: `history * hands + hand`.
///
/// The empty history comes first, and then the histories by rising opening. Of two with one
/// opening, the first is the one that ends, or else claims higher, where they part. If two play and
/// every higher rung is a raise, that makes each rung a binary digit, the lowest the most
/// significant.
class InfosetIndex {
 public:
  explicit InfosetIndex(AnyRound round);

  [[nodiscard]] const AnyRound& round() const { return round_; }

  /// Whether every index fits in 63 bits. If not, all that takes or gives an `int64_t` throws
  /// TooLargeError.
  [[nodiscard]] bool fits() const { return fits_; }
  /// Throws that error.
  void check_fits() const;

  [[nodiscard]] std::int64_t size(Seat seat) const;
  [[nodiscard]] std::int64_t size(Player player) const { return size(seat(player)); }
  [[nodiscard]] WideIndex wide_size(Seat seat) const;

  /// The index, among those of the player to move, of a hand and a legal history.
  [[nodiscard]] std::int64_t index(const Infoset& infoset) const;
  [[nodiscard]] WideIndex wide_index(int hand, std::span<const Rung> history) const;
  /// The same for the view of the player to move, at a table of this round.
  [[nodiscard]] WideIndex wide_index(const View& view) const;

  /// Each throws InputError if the index is out of range.
  [[nodiscard]] Infoset infoset(Seat seat, std::int64_t index) const;
  [[nodiscard]] Infoset infoset(Player player, std::int64_t index) const {
    return infoset(seat(player), index);
  }
  [[nodiscard]] Infoset infoset(Seat seat, WideIndex index) const;

 private:
  /// Where `before_` has a number: of a seat's histories that go through a spot, `wait` claims
  /// before its turn, how many come before those with this claim next.
  [[nodiscard]] std::size_t place_of(int wait, Spot spot, Rung claim) const;
  /// The wait after one more claim.
  [[nodiscard]] int after(int wait) const { return (wait == 0 ? round_.players() : wait) - 1; }

  AnyRound round_;
  int words_;  ///< Enough for any index.
  bool fits_ = true;
  std::vector<std::uint64_t> before_;
  std::vector<WideIndex> sizes_;
};

/// For each action id, 1 if it may follow a history of claims, and otherwise 0. Throws
/// IllegalMoveError unless the history is legal.
std::vector<std::uint8_t> action_mask(const AnyRound& round, std::span<const Rung> history);

/// Reads one row of a batch: a roll, and action ids that are padded at the end with -1.
/// Throws InputError unless the player to move can be there.
Infoset read_infoset(const AnyRound& round, std::span<const std::int64_t> roll,
                     std::span<const std::int64_t> action_ids);

/// The inverse of `read_infoset`. `action_ids` has room for the history.
void write_infoset(const AnyRound& round, int hand, std::span<const Rung> history,
                   std::span<std::int64_t> roll, std::span<std::int64_t> action_ids);

}  // namespace dudo
