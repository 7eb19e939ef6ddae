#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "dudo/match/solution.hpp"
#include "dudo/support/limits.hpp"

namespace dudo {

/// CFR's work in progress on a round: `CfrSolver::state` for each player, or nothing.
using SavedWork = std::vector<std::vector<std::uint32_t>>;

/// One state's round to solve. It needs nothing else, so another process or machine can do it.
struct StateTask {
  Round round;
  Limits limits;
  /// What earlier passes found. The solve goes on from the work, or failing that, the strategy.
  std::optional<Strategy> start = {};
  SavedWork work = {};
};

struct StateResult {
  Strategy strategy;
  Progress progress;
  StoppedBy stopped_by;
  SavedWork work = {};
};

/// The strategy is `without_blunders`.
StateResult solve_state(const StateTask& task, const Poll& poll = {});

/// The work, as `Limits` counts it, of one nominal second of `Effort`.
inline constexpr double kWorkPerSecond = 1.25e8;

/// Solves a two-player match in passes over its states, by rising total, each longer than the last.
/// A state goes on from its last pass.
///
/// A tree is replaced only by one that proves a better bound. So the bounds of the states above it
/// stay true until they are measured again, and the solve can stop at any moment.
class MatchSolver {
 public:
  /// Throws InputError if `match_states` does, and TooLargeError if a round is too large for CFR.
  explicit MatchSolver(const Match& match);
  MatchSolver(MatchSolver&&) noexcept;
  MatchSolver& operator=(MatchSolver&&) noexcept;
  ~MatchSolver();

  /// Keeps each tree of another solution that proves a better bound than the solver's own.
  /// It may be for other dice, but not for other rules.
  void offer(const MatchSolution& solution, const Poll& poll = {});

  /// Works until it meets a limit; those on iterations and work are for all states together.
  /// If `poll` throws, the solver stays usable.
  void run(const Limits& limits, const Poll& poll = {});

  /// `run` in steps, to have the tasks done elsewhere: after `begin`, ask for tasks, do them in any
  /// order, and `take` the result of each before asking again. No tasks means the end.
  void begin(const Limits& limits);
  [[nodiscard]] std::vector<StateTask> next_tasks(const Poll& poll = {});
  void take(const StateResult& result, const Poll& poll = {});
  /// How many tasks at once the limits on threads and memory are shared among.
  [[nodiscard]] int workers() const;
  /// How many passes have begun.
  [[nodiscard]] int passes() const;

  /// These may be called from `poll`.
  [[nodiscard]] Progress progress() const;
  [[nodiscard]] MatchSolution solution() const;

 private:
  class Schedule;
  std::unique_ptr<Schedule> schedule_;
};

MatchSolution solve(const Match& match, const Limits& limits = {}, const Poll& poll = {});

}  // namespace dudo
