#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "audit/payoff_bounds.hpp"
#include "audit/querier.hpp"
#include "dudo/audit/exploiter.hpp"

namespace dudo::auditing {

/// A best response to an agent in one round, on a tree that grows as the agent is asked.
///
/// What is not known is valued twice. The exploiter cannot earn more than the best payoff. It is
/// sure of the worst one, and at a closed turn of its own, of what a challenge earns. Those values,
/// backed up for every hand, bound the best response.
class Search {
 public:
  /// An exploiter's move: the index of a branch, or a call.
  using Option = int;
  static constexpr Option kChallenge = -1;
  static constexpr Option kCalza = -2;

  /// `priors` has each seat's hands. With `kNoSeat` there is no exploiter, and the search bounds
  /// what the agent's own play pays.
  Search(const Position& start, Seat seat, std::span<const HandRange* const> priors);

  [[nodiscard]] const HandSet& own() const { return *own_; }
  [[nodiscard]] const PayoffBounds& payoff_bounds() const { return payoff_bounds_; }
  [[nodiscard]] Turn& root() const { return *root_; }

  /// Takes bounds on what each of `payoff_bounds().calls()` pays, and brings every value up to
  /// date.
  void refresh(std::span<const Bounds> worth);
  /// The same, for the turns that have changed.
  void refresh() { back_up(*root_, false); }
  /// Sets how far a guess at a closed turn goes from its lower bound toward the best payoff.
  void set_optimism(double share);
  /// Before rounding outward.
  [[nodiscard]] Bounds bounds() const;

  [[nodiscard]] std::span<const double> values(const Turn& turn, Side side) const {
    return std::span(turn.values).subspan(side * width_, width_);
  }
  /// Shows what each option at a turn is worth, laid out as `Turn::values`. Of two that tie, the
  /// first has the smaller tree.
  void for_each_option(const Turn& turn,
                       const std::function<void(Option, std::span<const double>)>& see) const;
  /// The option behind the lower bound of each hand.
  [[nodiscard]] std::vector<Option> choices(const Turn& turn) const;

  /// Whether the exploiter has a turn after this reply, and nothing to do there but challenge.
  [[nodiscard]] bool is_dead_end(const Turn& turn, const Reply& reply) const;
  /// Whether the exploiter moves next after a reply in one of this turn's branches.
  [[nodiscard]] bool answers(const Turn& turn) const {
    return turn.position.next_seat(turn.decider) == seat_;
  }

  /// Adds the moves behind the lower bound.
  void write(Exploiter& exploiter) const;
  /// Roughly how often those moves lead to each of `payoff_bounds().calls()`.
  [[nodiscard]] std::vector<double> endings() const;

 private:
  using Follower = std::function<void(const Turn&, Option, std::span<const std::uint32_t> hands)>;

  void back_up(Turn& turn, bool all);
  void evaluate(const Turn& turn, const Branch& branch, std::span<double> worth) const;
  void add(std::span<double> worth, Side side, int tally, const ByCount& table) const;
  void follow(const Turn& turn, std::span<const std::uint32_t> hands, double least,
              const Follower& see) const;
  void follow(double least, const Follower& see) const;

  const kernels::ShowdownKernels& kernels_ = DUDO_KERNELS(showdown);
  Seat seat_;
  std::unique_ptr<const HandSet> no_dice_;
  const HandSet* own_;
  std::size_t width_;
  double optimism_ = 0;
  PayoffBounds payoff_bounds_;
  std::unique_ptr<Turn> root_;
};

}  // namespace dudo::auditing
