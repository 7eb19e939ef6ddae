#pragma once

// The matches that training on deals learns from.

#include <cstdint>
#include <span>
#include <vector>

#include "dudo/game/table.hpp"
#include "dudo/train/trainer.hpp"
#include "network/files.hpp"

namespace dudo::train {

/// A match that goes on from one update to the next.
struct Game {
  void apply(Action action) {
    table.apply(action);
    if (table.keeps_past()) moves.push_back(action.id(table.match().action_ids()));
  }

  Table table;
  int match = 0;           ///< Which of the plan's matches it is.
  Seat learner = kNoSeat;  ///< The network's one seat, if it has an opponent.
  /// These give back the past, which a snapshot lacks. The moves are kept only if the past is.
  std::uint64_t seed = 0;
  std::vector<std::int32_t> moves{};
};

/// Starts one of the plan's matches.
Game start_game(const TrainingPlan& plan, Random& random);

/// Writes the games, and reads them over those that `start_game` made for the same plan.
void write_games(network::FileWriter& file, std::span<const Game> games);
void read_games(network::FileReader& file, const TrainingPlan& plan, std::span<Game> games);

}  // namespace dudo::train
