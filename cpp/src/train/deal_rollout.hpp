#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "network/menu.hpp"
#include "train/games.hpp"
#include "train/update.hpp"

namespace dudo::train {

/// Plays a round at many tables at once, so that the network sees batches, and finds the gradient
/// of the policy and of its critic. It holds only scratch.
///
/// A call is valued exactly, from the hands, whether or not it is made. A claim is valued by the
/// critic, who is told whether it is true. What then happened corrects those values without bias.
class DealRollout {
 public:
  void play_round(const UpdateInputs& update, std::span<Game> games, Random& random,
                  Gradients& gradients);

 private:
  struct Round {
    RoundStart start;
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
    network::Menu menu;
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
  network::Inputs inputs_;
  network::Activations activations_, slopes_, of_average_;
  ActionMix mix_;
};

}  // namespace dudo::train
