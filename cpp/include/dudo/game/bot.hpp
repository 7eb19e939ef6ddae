#pragma once

// What every player of a match implements. The bots themselves are in play/.

#include <span>
#include <string>
#include <vector>

#include "dudo/game/past.hpp"
#include "dudo/game/position.hpp"
#include "dudo/support/random.hpp"

namespace dudo {

struct WeightedAction {
  Action action;
  double probability;
};

/// Legal actions whose probabilities add up to one. An action may be listed more than once.
using ActionMix = std::vector<WeightedAction>;

/// A player. Its play depends on the view alone, so one bot serves many tables and threads at once.
class Bot {
 public:
  Bot() = default;
  Bot(const Bot&) = default;
  Bot(Bot&&) = default;
  Bot& operator=(const Bot&) = default;
  Bot& operator=(Bot&&) = default;
  virtual ~Bot() = default;

  [[nodiscard]] virtual std::string name() const = 0;

  /// Adds to `mix`, which starts empty, what the bot does. It is the view's turn.
  virtual void probabilities(const View& view, ActionMix& mix) const = 0;

  /// As `probabilities`, for each of some hands that the player to move might hold, with a mix for
  /// each. Override it only to answer faster than hand by hand.
  virtual void probabilities_by_hand(const Position& position, const Past& past,
                                     std::span<const Hand> hands, std::span<ActionMix> mixes) const;

  /// Whether it reads `View::past()`. Simulations keep finished rounds only if some bot does.
  [[nodiscard]] virtual bool reads_past() const { return false; }

  /// Draws an action from `probabilities`. Override it only to draw faster. `scratch` is the
  /// caller's, so that a decision allocates nothing.
  virtual Action act(const View& view, Random& random, ActionMix& scratch) const;
};

/// The sum of the probabilities. Throws InputError unless they are a distribution.
double checked_sum(const ActionMix& mix);

/// Throws InputError unless the probabilities are a distribution.
Action sample(const ActionMix& mix, Random& random);

}  // namespace dudo
