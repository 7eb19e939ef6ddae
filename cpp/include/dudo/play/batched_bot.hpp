#pragma once

#include <span>
#include <vector>

#include "dudo/play/bot.hpp"

namespace dudo {

/// A bot that decides for many tables at once, as a network does. `simulate` and `VectorEnv` let
/// their tables wait for it, and ask it only on the calling thread.
class BatchedBot : public Bot {
 public:
  /// As `probabilities`, for each of the views. They are all of one seat, and there is at least
  /// one.
  virtual void probabilities_of(std::span<const View> views, std::span<ActionMix> mixes) const = 0;

  void probabilities(const View& view, ActionMix& mix) const final {
    probabilities_of({&view, 1}, {&mix, 1});
  }
  void probabilities_by_hand(const Position& position, const Past& past,
                             std::span<const Hand> hands, std::span<ActionMix> mixes) const final;
};

/// Null for a bot that decides one move at a time.
inline const BatchedBot* as_batched(const Bot* bot) { return dynamic_cast<const BatchedBot*>(bot); }

/// Asks about each of one seat's views in as few calls as the bot allows: one if it is batched, and
/// otherwise one for each run of views that point to the same position and past.
void ask_together(const Bot& bot, std::span<const View> views, std::span<ActionMix> mixes);

/// The same, with each mix checked.
std::vector<ActionMix> checked_probabilities(const Bot& bot, std::span<const View> views);

}  // namespace dudo
