#pragma once

// What the two ways of training have in common: what an update goes by, and what it adds up.

#include <exception>
#include <span>
#include <string>

#include "dudo/train/trainer.hpp"
#include "network/files.hpp"
#include "opponents/naive_player.hpp"
#include "train/backward.hpp"
#include "train/batch.hpp"
#include "train/schedule.hpp"

namespace dudo::train {

/// A naive player, and the habits that a table takes it to have after watching it for a while.
struct NaiveOpponent {
  NaivePlayer player;
  Habits as_read;
};

/// What every table goes by during one update.
struct UpdateInputs {
  const TrainingPlan& plan;
  const network::TrainedNetwork& network;
  const network::Network& average;  ///< The running mean of the policy's weights.
  const Backward& backward;
  std::span<const NaiveOpponent> naive_players;
  /// Whether the plan's opponent is the very network whose play the learner expects.
  bool opponent_is_expert;
  Hyperparameters hyper;
};

/// The gradients and totals of some rounds.
struct Gradients {
  /// Takes the slopes of the outputs back through the network, or keeps them in `deferred`.
  void add(const UpdateInputs& update, const network::Inputs& inputs,
           const network::Activations& activations, network::Activations& slopes) {
    if (deferred != nullptr) {
      deferred->add(update.network.policy.shape, inputs, slopes.faces);
    } else {
      update.backward.run(inputs, activations, slopes, gradient);
    }
  }

  Floats gradient;
  Floats equity_gradient;
  TrainingTotals totals{};
  Deferred* deferred = nullptr;
};

inline Seat any_seat_in_play(const Position& position, Random& random) {
  Seat seat = position.opener();
  for (auto turn = random.below(position.players_left()); turn > 0; --turn) {
    seat = position.next_seat(seat);
  }
  return seat;
}

/// Call it while `error` is being handled.
[[noreturn]] inline void blame(const Bot& bot, const View& view, const std::exception& error) {
  std::throw_with_nested(BotError("the bot " + bot.name() + " failed in training (" +
                                  to_string(view) + "): " + error.what()));
}

}  // namespace dudo::train
