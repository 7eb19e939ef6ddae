#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "dudo/evaluate/best_response.hpp"
#include "dudo/lp/payoff_table.hpp"

namespace dudo {

/// A round in which each hand may make only some claims, and otherwise challenges. Calza counts as
/// a claim here, and as a raise.
///
/// It gives the arrays of its sequence-form LP, and grows by best responses in the real round. The
/// LP has a column for each of the opener's sequences and the responder's information sets, and a
/// row for each of the others. These *lines* keep their numbers as the game grows.
class RestrictedGame {
 public:
  static constexpr std::int32_t kNone = -1;

  /// One hand's claim after one history.
  struct Sequence {
    std::int32_t line;
    std::int32_t infoset;  ///< The line of the information set where the claim is made.
    std::int32_t parent;   ///< The sequence of this hand's previous claim.
    std::int32_t pin;      ///< The pin that holds there.
    std::int32_t rung;
    std::int32_t hand;
  };

  /// Two sequences of which one raises the other, and so swaps one showdown for another.
  struct Raise {
    std::int32_t column;
    std::int32_t row;
    std::int32_t before;  ///< An index into `payoff_table()`.
    std::int32_t after;
  };

  /// Starts with one opening, and every claim where a pin holds.
  RestrictedGame(Round round, std::vector<Pin> pins);

  /// Allows every claim, which makes this the real round. Throws TooLargeError if it is too large.
  void allow_all();

  /// Allows the claims that a player's half of `strategy` makes with at least this reach.
  void allow(const Strategy& strategy, Player player, double least_reach);

  /// Allows the claims by which `player` gains more than `tolerance` against the other player's
  /// realization plan, which has a number for each sequence. Hands weigh as their multiplicities.
  void grow(Player player, std::span<const double> plan, double tolerance);
  /// The same against the other player's half of a strategy, which need not keep to this game.
  void grow(Player player, const Strategy& opposing, double tolerance);

  /// For each of a player's sequences, what its last claim gains over a challenge against the other
  /// half of a strategy, if the hand then challenges any raise. An opening gains all that it earns.
  /// Deals weigh as their multiplicities.
  [[nodiscard]] std::vector<double> gains(Player player, const Strategy& opposing) const;

  [[nodiscard]] const Round& round() const { return round_; }
  [[nodiscard]] const std::vector<Pin>& pins() const { return pins_; }
  [[nodiscard]] const PayoffTable& payoff_table() const { return table_; }
  [[nodiscard]] const std::vector<Sequence>& sequences(Player player) const {
    return sequences_[seat(player)];
  }
  [[nodiscard]] const std::vector<Raise>& raises() const { return raises_; }
  [[nodiscard]] std::int32_t columns() const { return lines_[0]; }
  [[nodiscard]] std::int32_t rows() const { return lines_[1]; }

  /// The tree that plays each sequence's last claim with the given probability, and the sequence
  /// behind each of its entries.
  [[nodiscard]] std::pair<Tree, std::vector<std::int32_t>> tree(
      Player player, std::span<const double> probabilities) const;

 private:
  class Growth;

  struct Node {
    std::int32_t parent;
    Rung rung;
    Spot spot;
    Player mover;
    std::vector<std::int32_t> child;     // By rung.
    std::vector<std::int32_t> sequence;  // By the claimant's hand.
    std::vector<std::int32_t> infoset;   // By the mover's hand.
    std::vector<std::int32_t> pin;       // By the mover's hand.
  };

  [[nodiscard]] int hands(Player player) const { return round_.hands(player).size(); }
  [[nodiscard]] std::span<const Spots::Move> moves(std::int32_t node) const {
    return round_.spots().moves(nodes_[node].spot);
  }
  std::int32_t add_node(std::int32_t parent, Spots::Move move, Player mover);
  std::int32_t descend(std::int32_t node, Rung rung);
  std::int32_t descend(std::span<const Rung> history);
  void add_sequence(std::int32_t node, int hand);
  void add_played(const Tree& tree, Player owner, NodeId from, std::int32_t node,
                  const std::vector<double>& reach, double least_reach);
  void add_raise(std::int32_t node, int hand, int raised_hand);
  void check_size(Player player, std::size_t size) const;

  Round round_;
  PayoffTable table_;
  std::vector<Pin> pins_;
  std::vector<Node> nodes_;
  std::array<std::vector<Sequence>, 2> sequences_;
  std::vector<Raise> raises_;
  std::array<std::int32_t, 2> lines_{};
};

}  // namespace dudo
