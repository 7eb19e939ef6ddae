#pragma once

#include <map>
#include <vector>

#include "dudo/match/solution.hpp"

namespace dudo {

/// The best strategy found for each state of a match, and bounds that are true of them.
class BestStrategies {
 public:
  /// It starts with CFR's first guesses.
  explicit BestStrategies(const Match& match);

  [[nodiscard]] const Match& match() const { return match_; }
  [[nodiscard]] const std::vector<MatchState>& states() const { return states_; }
  [[nodiscard]] const StateBounds& bounds() const { return bounds_; }
  [[nodiscard]] Bounds first() const { return bounds_.at(states_.back()); }
  [[nodiscard]] const std::map<MatchState, Strategy>& strategies() const { return strategies_; }
  [[nodiscard]] const std::map<MatchState, Effort>& efforts() const { return efforts_; }

  void use_threads(int threads) { threads_ = threads; }

  /// Proves a state's bounds again, as those of the states that follow it may have tightened.
  void measure(MatchState state, const Poll& poll);
  /// Keeps the better tree of each player. The state must have been measured.
  void consider(MatchState state, const Strategy& found, Effort effort, const Poll& poll);

  [[nodiscard]] MatchSolution solution(bool converged, StoppedBy stopped_by) const;

 private:
  [[nodiscard]] Bounds proved_by(const Strategy& strategy, const Poll& poll) const;

  Match match_;
  std::vector<MatchState> states_;
  std::map<MatchState, Strategy> strategies_;
  StateBounds bounds_;
  std::map<MatchState, Effort> efforts_;
  int threads_ = 1;
};

}  // namespace dudo
