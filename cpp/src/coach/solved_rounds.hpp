#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "dudo/coach/advice.hpp"
#include "dudo/equity/match_equity.hpp"

namespace dudo::coach {

/// The round's claims as rungs of another ladder.
std::vector<Rung> history_in(const Round& round, const Position& position);
/// The payoff that stands for a won match.
inline double match_payoff(const Round& round) { return std::max(1.0, round.payoff_scale()); }

/// A round of the last two players, with its solution.
class SolvedRound {
 public:
  SolvedRound(Solution solution, bool stored) : solution_(std::move(solution)), stored_(stored) {}

  [[nodiscard]] const Strategy& strategy() const { return solution_.strategy; }
  [[nodiscard]] const Round& round() const { return strategy().round(); }
  [[nodiscard]] double exploitability() const { return solution_.bounds.exploitability(); }
  /// False if it was solved only for the advice, so that nobody can verify it.
  [[nodiscard]] bool stored() const { return stored_; }

  /// As `dudo::action_values`. Those of the first two turns walk most of the tree, so they are
  /// kept.
  [[nodiscard]] std::vector<double> action_values(const std::vector<Rung>& history,
                                                  const Poll& poll) const;

 private:
  Solution solution_;
  bool stored_;
  mutable std::mutex mutex_;
  mutable std::map<std::vector<Rung>, std::vector<double>> early_values_;
};

/// All that is solved under some rules. Any number of threads may use it.
class SolvedRounds {
 public:
  SolvedRounds(const Rules& rules, std::optional<MatchSolution> match,
               std::optional<Solution> round);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  /// That of `master`, with the values of the solved states.
  [[nodiscard]] const MatchEquity& equity() const { return equity_; }

  /// Null unless two are left and their round is solved well enough. A small one is solved now.
  [[nodiscard]] const SolvedRound* find(const Position& position, const Poll& poll = {}) const;
  /// Why the position's round has no stored solution, or `kNo`.
  [[nodiscard]] Uncertified why_missing(const Position& position) const;

 private:
  [[nodiscard]] std::unique_ptr<const SolvedRound> load(const Position& position,
                                                        const Poll& poll) const;

  Rules rules_;
  std::optional<MatchSolution> match_;
  std::optional<Solution> round_;
  MatchEquity equity_;
  mutable std::mutex mutex_;
  mutable std::map<MatchState, std::unique_ptr<const SolvedRound>> loaded_;
};

}  // namespace dudo::coach
