#pragma once

#include <string>
#include <utility>

#include "dudo/multiway/strategy.hpp"
#include "dudo/play/bot.hpp"

namespace dudo {

/// Plays any seat of a strategy's round, whoever opens it. It throws InputError in any other round.
class MultiwayBot final : public Bot {
 public:
  explicit MultiwayBot(MultiwayStrategy strategy) : strategy_(std::move(strategy)) {}

  [[nodiscard]] std::string name() const override { return "strategy"; }
  void probabilities(const View& view, ActionMix& mix) const override;

 private:
  MultiwayStrategy strategy_;
};

}  // namespace dudo
