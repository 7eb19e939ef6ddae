#pragma once

#include <array>
#include <deque>
#include <optional>
#include <vector>

#include "network/range_passes.hpp"
#include "opponents/public_belief.hpp"
#include "train/training_round.hpp"
#include "train/update.hpp"

namespace dudo::train {

/// Finds the gradient of the policy and of its critic without rolling a die. It holds only scratch.
///
/// A walk follows one line of claims, and carries each seat's range along it. At each turn the
/// calls are summed exactly, for every seat and hand, and one raise is drawn. On the way back, what
/// that raise was worth corrects the critic's value of it, and every hand gets a gradient.
class RangeWalk {
 public:
  void learn(const UpdateInputs& update, int rounds, Random& random, Gradients& gradients);

 private:
  /// The raise that a walk follows.
  struct Draw {
    int choice = -1;  ///< -1 where the walk ends.
    float share = 0;  ///< Its chance under the mover's range and play,
    float drawn = 1;  ///< and to be drawn.
  };

  struct Turn {
    const Rules* rules = nullptr;
    Seat mover = kNoSeat;
    int entry = -1;  ///< Among the passes, for a learner.
    network::RangeHead head;
    network::HandPlay play;
    Floats weights;  ///< How much each of the mover's hands counts.
    Floats bonuses;  ///< For seeming naive, by choice and hand, or empty.
    /// What each call is worth to the mover, by own count.
    std::array<network::ByOwnCount, 2> calls{};
    /// What the calls that are made bring each other seat, by own count.
    network::CountLanes called{};
    Draw draw;
  };

  void walk(const UpdateInputs& update, const TrainingRound& round, Random& random,
            Gradients& gradients);
  /// Gives how the table expects an expert to play.
  const network::HandPlay& find_play(const UpdateInputs& update, const TrainingRound& round,
                                     const Position& position, Turn& turn);
  void ask_opponent(const Bot& bot, const Position& position, network::HandPlay& play);
  void price_disguise(const UpdateInputs& update, const Position& position, Turn& turn);
  /// Gives each seat's expected payoff from the calls.
  BySeat sum_calls(const Position& position, Turn& turn);
  [[nodiscard]] Draw draw_raise(const Position& position, const Turn& turn, float exploring,
                                Random& random) const;
  void back_up(const UpdateInputs& update, const TrainingRound& round, Turn& turn,
               TrainingTotals& totals);
  void write_slopes(const UpdateInputs& update, int players, Turn& turn, TrainingTotals& totals);

  std::optional<RoundPayoffs> payoffs_;
  PublicBelief belief_;
  std::array<Floats, kMaxPlayers> ranges_;  ///< Under the way that each seat really plays.
  std::array<Floats, kMaxPlayers> values_;  ///< A learner's, by hand, as the turns are walked back.
  std::deque<Turn> turns_;
  network::RangePasses passes_;
  network::Activations slopes_;
  network::HandPlay expert_, naive_;
  Floats by_choice_, surprises_;
  std::vector<ActionMix> mixes_;
};

}  // namespace dudo::train
