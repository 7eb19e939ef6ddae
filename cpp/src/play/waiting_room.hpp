#pragma once

#include <span>
#include <string>
#include <vector>

#include "dudo/play/batched_bot.hpp"

namespace dudo {

/// Tables that wait for batched bots. Each bot is asked once for each seat that it has.
class WaitingRoom {
 public:
  /// A table's decision. Its position and its random stream must stay as they are until `decide`.
  struct Turn {
    int table;
    View view;
    Random* random;
    Action action = Action::challenge();
  };

  void add(const BatchedBot& bot, const Turn& turn);

  /// Draws a legal action for every turn, and empties the room. The result lasts until the next
  /// call. Throws BotError, which says that it happened `where`.
  std::span<const Turn> decide(const std::string& where);

 private:
  struct Queue {
    const BatchedBot* bot;
    Seat seat;
    std::vector<Turn> turns;
  };

  void decide(Queue& queue, const std::string& where);

  std::vector<Queue> queues_;  ///< In order of first use, so that a run's calls can be repeated.
  std::vector<Turn> decided_;
  std::vector<View> views_;
  std::vector<ActionMix> mixes_;
};

}  // namespace dudo
