#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "dudo/game/round.hpp"
#include "dudo/strategy/tree.hpp"

namespace dudo {

/// One action of a mix: a claim's rung, `Spots::calza_rung()`, or `kChallenge`.
struct Choice {
  static constexpr Rung kChallenge = -2;
  Rung rung;
  double probability;
};

/// The chance of each legal action at a spot, when all are equally likely.
inline double uniform_chance(const Spots& spots, Spot spot) {
  return 1.0 / static_cast<double>(spots.moves(spot).size() + (spot == kStart ? 0 : 1));
}

/// How many legal histories there are, with the empty one and those that end in calza.
double count_histories(const Spots& spots);

/// How both players play a round: a tree for each. It is immutable, and cheap to copy.
class Strategy {
 public:
  /// Throws InputError unless each tree is a whole strategy for its player.
  Strategy(Round round, Tree opener, Tree responder);

  /// Every legal action equally often. It stores no tree, so it exists at any size.
  static Strategy uniform(const Round& round);

  [[nodiscard]] const Round& round() const { return round_; }
  [[nodiscard]] const Tree& tree(Player player) const { return *trees_[seat(player)]; }

  /// This strategy with one player's tree replaced.
  [[nodiscard]] Strategy with_tree(Player player, Tree tree) const;

  /// The same play in another round: one with other payoffs, or with the faces relabelled.
  /// Throws InputError if the two differ in anything else.
  [[nodiscard]] Strategy for_round(const Round& round) const;

  /// The actions with a positive probability, by rising rung and with the challenge last, for the
  /// player to move after a legal `history`. It answers whether or not play gets there.
  void choices(int hand, std::span<const Rung> history, std::vector<Choice>& mix) const;

  /// The probability that this hand of the player to move makes its own claims of `history`.
  [[nodiscard]] double reach(int hand, std::span<const Rung> history) const;

  /// A tree for `player` that challenges off the tree. A uniform one is written out in full,
  /// or refused with TooLargeError.
  [[nodiscard]] std::shared_ptr<const Tree> explicit_tree(Player player) const;

 private:
  Round round_;
  std::array<std::shared_ptr<const Tree>, 2> trees_;
};

}  // namespace dudo
