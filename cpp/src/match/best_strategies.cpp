#include "match/best_strategies.hpp"

#include <algorithm>

#include "dudo/strategy/blunders.hpp"

namespace dudo {
namespace {

constexpr double kLeastGain = 1e-13;  // A tree that gains no more than this is no better.

}  // namespace

BestStrategies::BestStrategies(const Match& match) : match_(match), states_(match_states(match)) {
  check_cfr_limits(Round(match.rules(), states_.back()));
  for (const MatchState state : states_) {
    strategies_.emplace(state, without_blunders(CfrSolver(Round(match.rules(), state)).strategy()));
    efforts_[state] = {};
    measure(state, {});
  }
}

Bounds BestStrategies::proved_by(const Strategy& strategy, const Poll& poll) const {
  return {.lower = proved_bound(strategy, Player::kOpener, bounds_, poll, threads_),
          .upper = proved_bound(strategy, Player::kResponder, bounds_, poll, threads_)};
}

void BestStrategies::measure(MatchState state, const Poll& poll) {
  bounds_.insert_or_assign(state, proved_by(strategies_.at(state), poll));
}

void BestStrategies::consider(MatchState state, const Strategy& found, Effort effort,
                              const Poll& poll) {
  Strategy& kept = strategies_.at(state);
  const Strategy offered = found.for_round(kept.round());
  const Bounds proved = proved_by(offered, poll);
  Bounds& bounds = bounds_.at(state);
  if (proved.lower > bounds.lower + kLeastGain) {
    kept = kept.with_tree(Player::kOpener, offered.tree(Player::kOpener));
    bounds.lower = proved.lower;
  }
  if (proved.upper < bounds.upper - kLeastGain) {
    kept = kept.with_tree(Player::kResponder, offered.tree(Player::kResponder));
    bounds.upper = proved.upper;
  }
  Effort& spent = efforts_.at(state);
  spent = {.seconds = std::max(spent.seconds, effort.seconds),
           .exploitability = std::min(spent.exploitability, effort.exploitability)};
}

MatchSolution BestStrategies::solution(bool converged, StoppedBy stopped_by) const {
  return MatchSolution({.match = match_,
                        .states = bounds_,
                        .efforts = efforts_,
                        .source = [kept = strategies_](MatchState state) { return kept.at(state); },
                        .converged = converged,
                        .stopped_by = stopped_by});
}

}  // namespace dudo
