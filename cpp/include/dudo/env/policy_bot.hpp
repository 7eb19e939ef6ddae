#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "dudo/env/observation.hpp"
#include "dudo/play/batched_bot.hpp"

namespace dudo {

/// What a `VectorEnv` would show one seat at many tables, and room for a policy's answer.
struct PolicyBatch {
  Seat seat;
  std::size_t rows;
  std::span<const std::uint8_t> observation;
  std::span<const bool> action_mask;
  std::span<double>
      probabilities;  ///< Shaped as the mask, and all zeros until the policy fills it.
};

/// A policy that was trained in a `VectorEnv`, as a bot.
class PolicyBot final : public BatchedBot {
 public:
  using Answer = std::function<void(const PolicyBatch& batch)>;

  /// `num_actions` is that of the environment, as a lone round may have no id for calza.
  PolicyBot(std::string name, const Match& match, int num_actions, Answer answer);

  [[nodiscard]] std::string name() const override { return name_; }

  /// Throws InputError if a view is from another game, or an illegal action gets more than
  /// rounding could give it.
  void probabilities_of(std::span<const View> views, std::span<ActionMix> mixes) const override;

 private:
  std::string name_;
  Observer observer_;
  std::vector<Action> actions_;  ///< By id.
  Answer answer_;
};

}  // namespace dudo
