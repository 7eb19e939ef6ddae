#pragma once

#include <cstdint>
#include <ranges>
#include <span>
#include <string>
#include <vector>

#include "dudo/game/any_round.hpp"
#include "dudo/lp/public_tree.hpp"
#include "dudo/strategy/tree.hpp"

namespace dudo {

/// The matrix with `value[k]` at `(row[k], column[k])`, each place once, and zeros elsewhere.
struct SparseMatrix {
  std::int32_t rows = 0;
  std::int32_t columns = 0;
  std::vector<std::int32_t> row = {};
  std::vector<std::int32_t> column = {};
  std::vector<double> value = {};

  void reserve(std::size_t entries);
  void add(std::int32_t at_row, std::int32_t at_column, double entry);
};

/// The sequence form of a whole round (Koller, Megiddo and von Stengel, 1994).
///
/// A seat's sequence 0 is empty. The others go by node of the tree, and then by hand. A node has
/// them if its last claim is the seat's own, in which they end, or if it is the seat's turn, and
/// then they end in the challenge. With two players that is every node but the root. Calza counts
/// as a claim that can only be challenged.
///
/// Each call that takes a seat throws InputError if the round has no such seat.
class SequenceForm {
 public:
  /// Throws TooLargeError if it would not fit in memory.
  explicit SequenceForm(AnyRound round);

  [[nodiscard]] const AnyRound& round() const { return round_; }
  [[nodiscard]] const PublicTree& tree() const { return tree_; }
  [[nodiscard]] std::int32_t num_sequences(Seat seat) const { return first_sequences(seat).back(); }

  /// With realization plans x and y, the opener expects `x' payoff() y / scale()`. Throws
  /// InputError for more than two players, and TooLargeError.
  [[nodiscard]] SparseMatrix payoff() const;
  /// Throws that InputError.
  void check_has_payoff() const;
  /// The number of rolls in all, for two players.
  [[nodiscard]] std::int64_t scale() const;

  /// A realization plan is any x >= 0 whose product with this is 1 in row 0, and 0 in the others.
  /// Those are the seat's information sets, by node and then by hand.
  [[nodiscard]] SparseMatrix constraints(Seat seat) const;

  /// For each row of `constraints`, its number in an `InfosetIndex`. It is -1 for row 0, and after
  /// calza, where the seat has no choice.
  [[nodiscard]] std::vector<std::int64_t> infoset_indices(Seat seat) const;
  /// A row for each such number, with the sequence of each action id, or -1 where that is illegal.
  /// Throws TooLargeError.
  [[nodiscard]] std::vector<std::int32_t> sequences(Seat seat) const;

  /// For each sequence, the chance that its hand takes all of its actions. `play` is the seat's
  /// tree in this round, and challenges off it.
  [[nodiscard]] std::vector<double> to_plan(Seat seat, const Tree& play) const;
  /// The inverse. Where a hand's own claims never lead, it challenges. Throws InputError, with the
  /// plan's `name`, unless it meets each constraint to within 1e-6.
  [[nodiscard]] Tree from_plan(Seat seat, std::span<const double> plan,
                               const std::string& name = "the plan") const;

 private:
  [[nodiscard]] auto children(std::int32_t node) const {
    return std::views::iota(tree_.first_child[node], tree_.first_child[node + 1]);
  }
  [[nodiscard]] bool has_turn(Seat seat, std::int32_t node) const {
    return round_.seat_after(tree_.depth[node]) == seat;
  }
  /// By node, the seat's sequence for its first hand; and last, the number of all.
  [[nodiscard]] std::vector<std::int32_t> first_sequences(Seat seat) const;
  /// The node of the seat's last claim before its turn at `node`, or the root.
  [[nodiscard]] std::int32_t own_claim_before(std::int32_t node) const;
  /// Calls `visit(node, index)` at each of the seat's turns, with the index of its first hand.
  template <class Visit>
  void for_each_turn(Seat seat, Visit visit) const;
  void check_plan(Seat seat, std::span<const double> plan, const std::string& name) const;

  AnyRound round_;
  PublicTree tree_;
};

}  // namespace dudo
