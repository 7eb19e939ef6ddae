#pragma once

#include <memory>
#include <span>
#include <vector>

#include "dudo/game/multiway_round.hpp"
#include "dudo/strategy/strategy.hpp"
#include "dudo/strategy/tree.hpp"

namespace dudo {

/// How three to six players play a round: a `Tree` for each seat, off which it challenges. Any seat
/// but the opener's may have a floor. It is immutable, and cheap to copy.
class MultiwayStrategy {
 public:
  /// Throws InputError unless each seat has a tree that is a whole strategy for it.
  MultiwayStrategy(MultiwayRound round, std::vector<Tree> trees);

  [[nodiscard]] const MultiwayRound& round() const { return round_; }
  [[nodiscard]] const Tree& tree(Seat seat) const { return *trees_[seat]; }

  /// This strategy with one seat's tree replaced.
  [[nodiscard]] MultiwayStrategy with_tree(Seat seat, Tree tree) const;

  /// The actions with a positive probability, by rising rung and with the challenge last, for the
  /// seat to move after a legal `history`. It answers whether or not play gets there.
  void choices(int hand, std::span<const Rung> history, std::vector<Choice>& mix) const;

  /// The probability that `seat`, with this hand, makes its own claims of `history`.
  [[nodiscard]] double reach(Seat seat, int hand, std::span<const Rung> history) const;

 private:
  MultiwayRound round_;
  std::vector<std::shared_ptr<const Tree>> trees_;
};

}  // namespace dudo
