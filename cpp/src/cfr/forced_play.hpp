#pragma once

#include <span>
#include <vector>

#include "dudo/strategy/pins.hpp"

namespace dudo::cfr {

/// The play that a solve is given, as a tree: the pins, and a subgame's history as pins on every
/// hand. A growing tree always holds these nodes, with an entry for every hand.
class ForcedPlay {
 public:
  /// Throws InputError unless each pin is a whole mix, and the only one for its hand and history.
  /// The `openings` are held too, though nobody has to make them.
  ForcedPlay(const Subgame& subgame, std::span<const Pin> pins, std::span<const Rung> openings);

  /// The last move of this node's history.
  [[nodiscard]] Spots::Move move() const { return move_; }
  /// By rising rung.
  [[nodiscard]] std::span<const ForcedPlay> children() const { return children_; }
  /// Where a walk gets to by one more move. Null stands for all that is off the forced play.
  static const ForcedPlay* after(const ForcedPlay* from, int rung);

  /// The hands of the player to move that are pinned here.
  [[nodiscard]] std::span<const int> pinned() const { return pinned_; }
  [[nodiscard]] bool pins(int hand) const { return !mixes_.empty() && !mixes_[hand].empty(); }
  [[nodiscard]] bool pins_every_hand() const {
    return !mixes_.empty() && pinned_.size() == mixes_.size();
  }
  /// How often a pinned hand plays a rung, or `Choice::kChallenge`.
  [[nodiscard]] double chance(int hand, int rung) const;

 private:
  explicit ForcedPlay(Spots::Move move) : move_(move) {}
  ForcedPlay& hold(const Spots& spots, Rung rung);
  void add(const Round& round, const Pin& pin);

  Spots::Move move_{.rung = kNoRung, .to = kStart};
  std::vector<ForcedPlay> children_;
  std::vector<int> pinned_;
  std::vector<std::vector<Choice>> mixes_;  // By hand, once any is pinned.
};

}  // namespace dudo::cfr
