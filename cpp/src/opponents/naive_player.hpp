#pragma once

#include <array>
#include <bit>
#include <string>

#include "dudo/game/bot.hpp"
#include "network/hand_play.hpp"

namespace dudo {

/// The tastes of a naive player.
struct Habits {
  /// A third of the players are cautious, who mostly claim little and wait. The rest are bold, who
  /// claim high and challenge early.
  static Habits draw(Random& random);

  /// Adds `share` of each of another's habits, as a mean does.
  void add(const Habits& other, float share);

  friend bool operator==(const Habits&, const Habits&) = default;

  float vagueness = 0;  ///< The temperature of its choice, in units of odds.
  float trust = 0;    ///< The dice that it credits to a face for each claim that others make on it.
  float loyalty = 0;  ///< Its liking for the faces that it holds.
  float following = 0;  ///< Its liking for the face of the last claim.
  float patience = 0;   ///< How much better than a raise a challenge must look.
  float jumping = 0;  ///< How often it claims as much as it is comfortable with, and not the least.
  float comfort = 0;  ///< The odds that it is comfortable with.
  float bluffing = 0;    ///< How often it picks a face without looking at its hand.
  float exactness = 0;   ///< The odds at which it calls calza.
  float sloppiness = 0;  ///< How often it claims any quantity that might be true.
};

/// A player who goes by the odds of its own hand and by its habits, and never asks how it is read.
class NaivePlayer final : public Bot {
 public:
  explicit NaivePlayer(const Habits& habits) : habits_(habits) {}

  [[nodiscard]] const Habits& habits() const { return habits_; }

  [[nodiscard]] std::string name() const override { return "naive"; }
  void probabilities(const View& view, ActionMix& mix) const override;

  /// The chance that the player to move makes one choice of the position's menu with a hand.
  [[nodiscard]] float chance(const Position& position, const network::Menu& menu, Hand hand,
                             int choice) const;
  /// Finds the chances of `play`, which has the position's offer.
  void find_play(const Position& position, network::HandPlay& play) const;

 private:
  Habits habits_;
};

}  // namespace dudo
