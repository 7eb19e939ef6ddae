#pragma once

#include <functional>
#include <map>
#include <optional>

#include "dudo/cfr/solver.hpp"
#include "dudo/match/states.hpp"

namespace dudo {

/// What solving a state has taken, which a later solve plans from.
struct Effort {
  /// Nominal seconds: a fixed amount of work each, so they are the same on every machine.
  double seconds = 0;
  double exploitability = 1;  ///< Of the state's round alone.
};

/// A strategy for every state of a two-player match, with bounds that hold for the whole match.
/// It is immutable, and threads may share it.
class MatchSolution {
 public:
  /// Gives a state's strategy, for the match's rules or a relabelling of them, and any payoffs.
  /// It is asked each time that one is needed, perhaps by several threads at once.
  using Source = std::function<Strategy(MatchState state)>;

  struct Parts {
    Match match;
    StateBounds states;
    std::map<MatchState, Effort> efforts;
    Source source;
    bool converged = false;
    std::optional<StoppedBy> stopped_by = std::nullopt;
  };

  /// Throws InputError unless there are bounds and an effort for just the match's states.
  explicit MatchSolution(Parts parts);

  [[nodiscard]] const Match& match() const { return parts_.match; }
  /// For the first round's opener.
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] const StateBounds& states() const { return parts_.states; }
  [[nodiscard]] const std::map<MatchState, Effort>& efforts() const { return parts_.efforts; }
  [[nodiscard]] bool converged() const { return parts_.converged; }
  /// Nothing, if it was loaded.
  [[nodiscard]] std::optional<StoppedBy> stopped_by() const { return parts_.stopped_by; }

  /// One state's strategy, with the match's bounds from there. Its round pays the midpoints of the
  /// next states' bounds. A loaded solution unpacks it on each call, so keep the result.
  [[nodiscard]] Solution round(MatchState state) const;

  /// The same solution for rules that, to two players, only name the faces otherwise.
  /// Throws InputError for any others.
  [[nodiscard]] MatchSolution for_rules(const Rules& rules) const;

  /// The part of it that a match from this state needs.
  [[nodiscard]] MatchSolution from_state(MatchState state) const;

  /// This solution with every bound proved afresh, from the strategies as they are played.
  /// It is no longer converged if it proves less than it stated. 0 threads is every core.
  [[nodiscard]] MatchSolution verify(int threads = 0, const Poll& poll = {}) const;

 private:
  void check_has(MatchState state) const;

  Parts parts_;
};

}  // namespace dudo
