#pragma once

#include <span>
#include <vector>

#include "dudo/multiway/strategy.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo {

/// By seat: what a strategy earns, and the most that the seat can add to that by deviating alone.
struct Certificate {
  std::vector<double> values;
  std::vector<double> gains;  ///< Rounded up by more than any floating-point error.

  /// The mean gain.
  [[nodiscard]] double exploitability() const;
};

struct MultiwayResponse {
  double value;               ///< For the seat that responds.
  MultiwayStrategy strategy;  ///< The given strategy, with that seat's tree replaced.
};

/// Each seat's exact expected payoff.
std::vector<double> expected_values(const MultiwayStrategy& strategy, const Poll& poll = {});

/// The best that `seat` can do on its own turns, with perfect recall and every legal action, while
/// the others keep to the strategy. Throws InputError if the round has no such seat.
MultiwayResponse best_response(const MultiwayStrategy& strategy, Seat seat, const Poll& poll = {});

/// What each action earns each hand of the seat to move after `history`, if the others keep to the
/// strategy and this seat goes on with the best replies, on its own turns.
///
/// It has a row for each hand and a column for each action id, with NaN where that is illegal.
/// Throws InputError if the strategy never makes the others' claims of `history`.
std::vector<double> action_values(const MultiwayStrategy& strategy, std::span<const Rung> history,
                                  const Poll& poll = {});

/// More than floating-point arithmetic can misplace in a value and a best response together.
double rounding_margin(const MultiwayRound& round);

/// A gain also counts calza out of turn, where the rules allow that.
Certificate certify(const MultiwayStrategy& strategy, int threads = 1, const Poll& poll = {});

}  // namespace dudo
