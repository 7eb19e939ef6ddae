#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "dudo/game/table.hpp"
#include "dudo/train/trainer.hpp"
#include "equity/learned_equity.hpp"
#include "opponents/naive_player.hpp"
#include "train/backward.hpp"
#include "train/batch.hpp"
#include "train/schedule.hpp"

namespace dudo::train {

/// A match that goes on from one update to the next.
struct Game {
  Table table;
  int match = 0;           ///< Which of the plan's matches it is.
  Seat learner = kNoSeat;  ///< The network's one seat, if it has an opponent.
};

/// Starts one of the plan's matches.
Game start_game(const TrainingPlan& plan, Random& random);

/// What every table goes by during one update.
struct UpdateInputs {
  const TrainingPlan& plan;
  const network::Network& network;
  const network::Network& average;  ///< The running mean of its weights.
  const Backward& backward;
  const LearnedEquity& equity;
  std::span<const NaivePlayer> naive_players;
  Hyperparameters hyper;
};

/// The gradients and totals of some rounds.
struct Gradients {
  Floats gradient;
  Floats equity_gradient;
  TrainingTotals totals{};
  Deferred* deferred = nullptr;  ///< If set, it takes the decisions, and `gradient` stays as it is.
};

/// Plays a round at many tables at once, so that the network sees batches, and finds the gradient
/// of the policy and of its critic. It holds only scratch.
///
/// A call is valued exactly, from the hands, whether or not it is made. A claim is valued by the
/// critic, who is told whether it is true. What then happened corrects those values without bias.
class RolloutBatch {
 public:
  void play_round(const UpdateInputs& update, std::span<Game> games, Random& random,
                  Gradients& gradients);

 private:
  struct Round {
    Position start;
    BySeat chances;
    std::array<const Bot*, kMaxPlayers> bots{};  ///< Null where the network plays.
    Seat insider = kNoSeat;
    BySeat payoff{};  ///< What the rest of the round is worth, as the turns are walked back.
    bool over = false;
  };

  /// Any seat's move. Payoffs are changes in the chance to win the match.
  struct Turn {
    int game;
    int decision;       ///< -1 for a bot's.
    BySeat expected{};  ///< The estimated payoff before the move.
    BySeat chosen{};    ///< And that of the move that was made.
    float ratio = 1;    ///< The move's chance under the policy, over its chance with exploring.
  };

  /// The network's move. Values are in units of the stake.
  struct Decision {
    int game;
    Seat seat;
    int first_face;
    float stake = 0;
    int choice = 0;
    int critic = -1;  ///< Which of the chosen face's outputs valued the claim.
    network::ByChoice probabilities{};
    network::ByChoice values{};
  };

  static Round seat_players(const UpdateInputs& update, const Game& game, Random& random);
  [[nodiscard]] BySeat call_payoff(const UpdateInputs& update, const Game& game, int index,
                                   Action call) const;
  void play_bot(const UpdateInputs& update, Game& game, int index, Random& random);
  void play_network(const UpdateInputs& update, Game& game, int decision, Random& random);
  void apply(Game& game, const Turn& turn, Action action);
  void write_slopes(const UpdateInputs& update, const Turn& turn, TrainingTotals& totals);

  std::vector<Round> rounds_;
  std::vector<Turn> turns_;
  std::vector<Decision> decisions_;
  std::vector<network::Features> features_;
  Floats faces_, views_, face_slopes_, view_slopes_;
  Floats average_faces_, average_views_;
  ActionMix mix_;
};

}  // namespace dudo::train
