#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <optional>

#include "dudo/match/solution.hpp"
#include "dudo/play/bot.hpp"
#include "dudo/strategy/strategy.hpp"

namespace dudo {

/// Plays a solved match's strategies once two players remain, and another bot until then.
class EquilibriumBot final : public Bot {
 public:
  /// Gives the strategy for the opener's and the responder's dice, or nothing if the solution has
  /// no such state. It is asked when a state is first met, perhaps by several threads at once.
  using Source = std::function<std::optional<Strategy>(std::array<int, 2> dice)>;

  EquilibriumBot(Source source, std::shared_ptr<const Bot> otherwise);
  /// For the solution's own rules, with the bot that `make_bot("equilibrium")` falls back on.
  explicit EquilibriumBot(const MatchSolution& solution);
  EquilibriumBot(const MatchSolution& solution, std::shared_ptr<const Bot> otherwise);
  EquilibriumBot(const EquilibriumBot&) = delete;
  EquilibriumBot& operator=(const EquilibriumBot&) = delete;
  ~EquilibriumBot() override;

  [[nodiscard]] std::string name() const override { return "equilibrium"; }
  void probabilities(const View& view, ActionMix& mix) const override;
  void probabilities_by_hand(const Position& position, const Past& past,
                             std::span<const Hand> hands,
                             std::span<ActionMix> mixes) const override;
  [[nodiscard]] bool reads_past() const override { return otherwise_ && otherwise_->reads_past(); }
  Action act(const View& view, Random& random, ActionMix& scratch) const override;

  /// Whether it plays this round by the solution, and does not leave it to the other bot.
  [[nodiscard]] bool solves(const Position& position) const {
    return state_of(position) != nullptr;
  }

 private:
  struct State;

  /// Null where the other bot plays.
  [[nodiscard]] const State* state_of(const Position& position) const;

  Source source_;
  std::shared_ptr<const Bot> otherwise_;
  mutable std::array<std::array<std::atomic<const State*>, kMaxDice>, kMaxDice> states_{};
};

}  // namespace dudo
