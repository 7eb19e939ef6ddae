#pragma once

#include <memory>
#include <string>

#include "dudo/game/bot.hpp"
#include "opponents/table_model.hpp"

namespace dudo {

/// Plays a network that was trained on ranges, and reads the table as the match goes on.
class RangeBot final : public Bot {
 public:
  /// A softmax leaves a little on every blunder, and training keeps it there to go on learning. So
  /// play drops any choice that is less than this share as likely as the hand's favourite.
  static constexpr float kLeastShareOfBest = 0.01F;

  /// One that `knows_solutions` plays a shipped solution against a last opponent whom it does not
  /// take for naive.
  RangeBot(std::shared_ptr<const network::TrainedNetwork> network, float adapt,
           bool knows_solutions)
      : model_(std::move(network), adapt), knows_solutions_(knows_solutions) {}

  [[nodiscard]] const TableModel& model() const { return model_; }
  /// The bot that plays a round of two in the network's place, if one does.
  [[nodiscard]] const Bot* solution_for(const Position& position,
                                        const SeatReading& opponent) const;

  [[nodiscard]] std::string name() const override { return "master"; }
  [[nodiscard]] bool reads_past() const override { return model_.adapt() > 0; }
  void probabilities(const View& view, ActionMix& mix) const override;
  void probabilities_by_hand(const Position& position, const Past& past,
                             std::span<const Hand> hands,
                             std::span<ActionMix> mixes) const override;

 private:
  TableModel model_;
  bool knows_solutions_;
};

}  // namespace dudo
