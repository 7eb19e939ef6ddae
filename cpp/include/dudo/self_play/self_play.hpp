#pragma once

#include <cstdint>
#include <vector>

#include "dudo/multiway/strategy.hpp"
#include "dudo/strategy/strategy.hpp"
#include "dudo/support/parallel.hpp"

namespace dudo {

struct SelfPlayOptions {
  std::uint64_t rounds = 1'000'000;
  std::uint64_t seed = 0;
  int threads = 1;
};

struct SelfPlayResult {
  double mean = 0;            ///< Of the opener's payoff.
  double standard_error = 0;  ///< Of the mean; infinite after a single round.
  /// The same two by seat.
  std::vector<double> means;
  std::vector<double> standard_errors;
  /// By seat: the rounds whose call it did not lose.
  std::vector<std::uint64_t> wins;
  /// By rung: the rounds that ended with that as the last claim.
  std::vector<std::uint64_t> challenged;
};

/// Plays the opener's tree of one strategy against the responder's tree of another, in the round
/// of `opener`. A seed gives the same rounds for any number of threads and any instruction set.
/// `poll` is told how many rounds have been played.
SelfPlayResult self_play(const Strategy& opener, const Strategy& responder,
                         const SelfPlayOptions& options, const Poll& poll = {});
/// The same for three to six players, each of whom moves only on their own turns.
SelfPlayResult self_play(const MultiwayStrategy& strategy, const SelfPlayOptions& options,
                         const Poll& poll = {});

}  // namespace dudo
