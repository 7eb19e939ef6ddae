#include "dudo/match/solver.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <deque>
#include <exception>
#include <future>
#include <limits>
#include <new>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include "dudo/strategy/blunders.hpp"
#include "match/best_strategies.hpp"
#include "match/budget.hpp"
#include "support/stopwatch.hpp"

namespace dudo {
namespace {

// Effort is planned in nominal seconds, which are amounts of work.
constexpr double kFirstSeconds = 0.15;  // A state's share of the first pass.
// A pass multiplies all the work so far, by less if that should meet the target.
constexpr double kPassGrowth = 6;
constexpr double kLeastPassGrowth = 2;
constexpr double kTargetMargin = 1.3;
// A pass that leaves less room than this many times its own is the last, and takes all there is.
constexpr double kRoomForAnother = 1 + (kPassGrowth / 2);
// A round is good enough at this share of the target, or failing one, at the finest precision.
constexpr double kTargetShare = 0.02;
constexpr double kFinest = 1e-7;
constexpr int kThreadsPerRound = 2;               // At least: one for each bound.
constexpr std::uint64_t kMemoryPerSavedByte = 2;  // So saved work takes at most half of the limit.

// Of the time left, for solving; the rest is for certificates. These are most of a short first
// pass, which must reach the match's first state to prove anything.
constexpr double kSpare = 0.94;
constexpr double kSpareAtFirst = 0.5;
constexpr double kGraceSeconds = 0.5;  // Past the time limit, for measuring what has been found.
constexpr auto kPollInterval = std::chrono::milliseconds(50);
constexpr double kEndless = std::numeric_limits<double>::infinity();

int total(MatchState state) { return state[0] + state[1]; }

std::uint64_t bytes_of(const SavedWork& work) {
  std::uint64_t bytes = 0;
  for (const auto& words : work) bytes += std::span(words).size_bytes();
  return bytes;
}

MatchState state_of(const Round& round) {
  return {round.dice(Player::kOpener), round.dice(Player::kResponder)};
}

}  // namespace

/// The schedule. It follows work, and looks at the clock only once the time limit is sure to end
/// the solve: from then on it shares out the seconds that are left.
class MatchSolver::Schedule {
 public:
  explicit Schedule(const Match& match) : best(match) {}

  BestStrategies best;

  void begin(const Limits& limits) {
    limits.validate();
    run_ = Run{.limits = limits};
    if (limits.threads == 0) run_.limits.threads = available_threads();
    run_.width = workers();
    best.use_threads(run_.limits.threads);
  }

  std::vector<StateTask> next_tasks(const Poll& poll) {
    std::vector<StateTask> tasks;
    while (tasks.empty() && !run_.stopped_by) {
      if (seconds_left() < -kGraceSeconds) {
        run_.stopped_by = StoppedBy::kTime;
      } else if (run_.next_total > best.match().total_dice()) {
        begin_pass(poll);
      } else {
        tasks = begin_level(run_.next_total++, poll);
      }
    }
    return tasks;
  }

  void take(const StateResult& result, const Poll& poll) {
    const MatchState state = state_of(result.strategy.round());
    run_.iterations += result.progress.iterations;
    run_.work += result.progress.work;
    run_.level_seconds += result.progress.seconds;
    run_.width = std::max(run_.width, run_.level_seconds / run_.level_watch.seconds());
    run_.timed |= result.stopped_by == StoppedBy::kTime;
    if (result.stopped_by == StoppedBy::kMemory) run_.full.insert(state);
    // Each state has its own room, so that what is saved does not depend on the results' order.
    const std::uint64_t room =
        run_.limits.memory_limit / (kMemoryPerSavedByte * best.states().size());
    if (bytes_of(result.work) <= room) saved_[state] = result.work;
    const double spent = best.efforts().at(state).seconds;
    const Effort effort{.seconds = spent + (result.progress.work / kWorkPerSecond),
                        .exploitability = result.progress.bounds.exploitability()};
    best.consider(state, result.strategy, effort, poll);
  }

  [[nodiscard]] int workers() const { return std::max(1, run_.limits.threads / kThreadsPerRound); }
  [[nodiscard]] int passes() const { return run_.passes; }
  [[nodiscard]] double seconds_left() const {
    return run_.limits.time_limit - run_.watch.seconds();
  }
  void stop(StoppedBy reason) { run_.stopped_by = reason; }

  [[nodiscard]] Progress progress() const {
    return {.seconds = run_.watch.seconds(),
            .iterations = run_.iterations,
            .work = run_.work,
            .bounds = best.first()};
  }

  [[nodiscard]] MatchSolution solution() const {
    const StoppedBy unfinished = seconds_left() > 0 ? StoppedBy::kInterrupt : StoppedBy::kTime;
    const double target = run_.limits.target > 0 ? run_.limits.target : Limits().target;
    return best.solution(best.first().exploitability() <= target,
                         run_.stopped_by.value_or(unfinished));
  }

 private:
  static constexpr int kNoPass = (2 * kMaxDice) + 1;

  struct Run {
    Limits limits;
    Stopwatch watch{};
    std::uint64_t iterations = 0;
    double work = 0;
    std::optional<StoppedBy> stopped_by{};
    bool timed = false;           // Whether the clock has shaped the result.
    std::set<MatchState> full{};  // The states that the memory limit allows no more.

    int passes = 0;
    match_budget::ByState planned{};  // For the states that this pass has yet to hand out.
    int next_total = kNoPass;

    double width = 1;  // How many tasks run at once.
    Stopwatch level_watch{};
    double level_seconds = 0;
  };

  [[nodiscard]] double round_target() const {
    return std::max(kTargetShare * run_.limits.target, kFinest);
  }
  [[nodiscard]] double work_left() const { return std::max(0.0, run_.limits.work - run_.work); }
  [[nodiscard]] std::uint64_t iterations_left() const {
    return run_.limits.iterations - std::min(run_.limits.iterations, run_.iterations);
  }
  [[nodiscard]] double seconds_to_solve() const {
    return (run_.passes == 1 ? kSpareAtFirst : kSpare) * std::max(0.0, seconds_left());
  }
  /// The nominal seconds that fit in the time left, at the pace so far, which starts at one.
  [[nodiscard]] double room() const {
    const double pace = (1 + (run_.work / kWorkPerSecond)) / (1 + run_.watch.seconds());
    return seconds_to_solve() * pace;
  }

  void begin_pass(const Poll& poll) {
    run_.planned.clear();
    run_.next_total = 2;
    if (run_.passes++ == 0) {
      for (const auto& [state, effort] : best.efforts()) {
        if (effort.seconds == 0) run_.planned[state] = kFirstSeconds;
      }
      if (run_.planned.empty()) run_.next_total = kNoPass;
      return;
    }
    auto open = best.efforts();
    std::erase_if(open, [&](const auto& entry) {
      return entry.second.exploitability <= round_target() || run_.full.contains(entry.first);
    });
    const bool met = best.first().exploitability() <= run_.limits.target;
    if (seconds_left() <= 0 || (run_.timed && met)) {
      stop(StoppedBy::kTime);
    } else if (met || open.empty()) {
      stop(met || run_.full.empty() ? StoppedBy::kTarget : StoppedBy::kMemory);
    } else if (iterations_left() == 0) {
      stop(StoppedBy::kIterations);
    } else {
      plan_pass(open, poll);
    }
  }

  void plan_pass(const std::map<MatchState, Effort>& open, const Poll& poll) {
    const match_budget::ByState weights =
        match_budget::weights(best.match(), best.strategies(), poll);
    double spent = kFirstSeconds;
    for (const auto& [state, effort] : best.efforts()) spent += effort.seconds;
    const double excess = best.first().exploitability() / std::max(run_.limits.target, kFinest);
    const double hoped = kTargetMargin * std::pow(excess, 1 / match_budget::kConvergence);
    // A pass that may meet the target is never stretched, so that the clock cannot shape it.
    const double needed = hoped <= kPassGrowth ? 1 : kRoomForAnother;
    double budget = (std::clamp(hoped, kLeastPassGrowth, kPassGrowth) - 1) * spent;
    for (; run_.planned.empty() && !run_.stopped_by; budget *= kLeastPassGrowth) {
      const double by_work = work_left() / kWorkPerSecond;
      const double most = std::min(by_work, room());
      const bool last = most < needed * budget;
      run_.timed |= last && most < by_work;
      run_.planned = match_budget::share_out(last ? most : budget, weights, open);
      if (last && run_.planned.empty()) {
        stop(run_.timed ? StoppedBy::kTime : StoppedBy::kIterations);
      }
    }
  }

  /// The states with one total are independent.
  std::vector<StateTask> begin_level(int level, const Poll& poll) {
    for (const MatchState state : best.states()) {
      if (total(state) == level) best.measure(state, poll);
    }
    double planned = 0;
    for (const auto& [state, seconds] : run_.planned) planned += seconds;
    run_.timed |= planned > room();
    const double pace = seconds_to_solve() / planned_duration();

    std::uint64_t memory = run_.limits.memory_limit;
    for (const auto& [state, saved] : saved_) {
      if (total(state) != level) memory -= std::min(memory / 2, bytes_of(saved));
    }

    std::vector<StateTask> tasks;
    std::uint64_t iterations = iterations_left();
    double work = work_left();
    for (const auto& [state, seconds] : run_.planned) {
      if (total(state) != level || seconds_left() <= 0 || iterations == 0 || work <= 0) continue;
      Limits limits{.target = round_target(),
                    .time_limit = run_.timed ? duration(state) * pace : seconds_left(),
                    .memory_limit = memory / workers(),
                    .threads = threads_for(state),
                    .work = run_.timed ? kEndless : seconds * kWorkPerSecond};
      // No state takes more than its share of what the solve's own limits have left.
      const double share = std::min(1.0, seconds / planned);
      planned -= seconds;
      if (run_.limits.iterations != UINT64_MAX) {
        const double wanted = std::ceil(share * static_cast<double>(iterations));
        const bool all = wanted >= static_cast<double>(iterations);
        limits.iterations = all ? iterations : static_cast<std::uint64_t>(wanted);
        iterations -= limits.iterations;
      }
      if (work != kEndless) {
        limits.work = std::min(limits.work, share * work);
        work -= limits.work;
      }
      const Rules& rules = best.match().rules();
      const Round round = round_between(rules, state, best.bounds(), 0.5);
      tasks.push_back({.round = round,
                       .limits = limits,
                       .start = best.strategies().at(state).for_round(round),
                       .work = std::exchange(saved_[state], {})});
    }
    // The longest first, so that the level's tasks end together.
    std::ranges::stable_sort(tasks, std::greater(), [&](const StateTask& task) {
      return run_.planned.at(state_of(task.round));
    });
    std::erase_if(run_.planned, [&](const auto& entry) { return total(entry.first) == level; });
    run_.level_watch = {};
    run_.level_seconds = 0;
    return tasks;
  }

  /// A state's share of the threads is its share of the work that is planned for its level.
  [[nodiscard]] int threads_for(MatchState state) const {
    double level = 0;
    for (const auto& [other, seconds] : run_.planned) {
      level += total(other) == total(state) ? seconds : 0;
    }
    const int all = run_.limits.threads;
    const auto share = static_cast<int>(std::lround(all * run_.planned.at(state) / level));
    return std::min(all, std::max(share, kThreadsPerRound));
  }

  /// In nominal seconds, which are those of a thread for each bound.
  [[nodiscard]] double duration(MatchState state) const {
    return run_.planned.at(state) * kThreadsPerRound /
           std::max(threads_for(state), kThreadsPerRound);
  }

  /// In nominal seconds. A level takes as long as its longest task, or its share of all of them.
  [[nodiscard]] double planned_duration() const {
    std::map<int, std::pair<double, double>> levels;
    for (const auto& [state, seconds] : run_.planned) {
      auto& [longest, all] = levels[total(state)];
      longest = std::max(longest, duration(state));
      all += seconds;
    }
    double sum = 0;
    for (const auto& [level, times] : levels) {
      sum += std::max(times.first, times.second / run_.width);
    }
    return sum;
  }

  Run run_{};
  std::map<MatchState, SavedWork> saved_;
};

MatchSolver::MatchSolver(const Match& match) : schedule_(std::make_unique<Schedule>(match)) {}
MatchSolver::MatchSolver(MatchSolver&&) noexcept = default;
MatchSolver& MatchSolver::operator=(MatchSolver&&) noexcept = default;
MatchSolver::~MatchSolver() = default;

void MatchSolver::offer(const MatchSolution& solution, const Poll& poll) {
  BestStrategies& best = schedule_->best;
  const MatchSolution known = solution.for_rules(best.match().rules());
  for (const MatchState state : best.states()) {
    best.measure(state, poll);
    if (!known.states().contains(state)) continue;
    const Strategy strategy = known.round(state).strategy;
    // An offered strategy may have blunders, which stay only if removing them would cost something.
    for (const Strategy& offered : {without_blunders(strategy), strategy}) {
      best.consider(state, offered, known.efforts().at(state), poll);
    }
  }
}

void MatchSolver::begin(const Limits& limits) { schedule_->begin(limits); }
std::vector<StateTask> MatchSolver::next_tasks(const Poll& poll) {
  return schedule_->next_tasks(poll);
}
void MatchSolver::take(const StateResult& result, const Poll& poll) {
  schedule_->take(result, poll);
}
int MatchSolver::workers() const { return schedule_->workers(); }
int MatchSolver::passes() const { return schedule_->passes(); }
Progress MatchSolver::progress() const { return schedule_->progress(); }
MatchSolution MatchSolver::solution() const { return schedule_->solution(); }

void MatchSolver::run(const Limits& limits, const Poll& poll) {
  struct Abandoned : std::exception {};
  std::atomic<bool> abandoned = false;
  const Poll obey = [&](std::uint64_t /*done*/) {
    if (abandoned) throw Abandoned();
  };
  std::deque<std::future<StateResult>> running;
  const auto finish_one = [&] {
    while (running.front().wait_for(kPollInterval) == std::future_status::timeout) {
      if (poll) poll(0);
    }
    take(running.front().get(), poll);
    running.pop_front();
  };

  begin(limits);
  try {
    for (std::vector<StateTask> tasks; !(tasks = next_tasks(poll)).empty();) {
      for (StateTask& task : tasks) {
        if (poll) poll(0);
        if (std::ssize(running) == workers()) finish_one();
        task.limits.time_limit =
            std::max(0.0, std::min(task.limits.time_limit, schedule_->seconds_left()));
        const bool alone = workers() == 1;
        running.push_back(std::async(alone ? std::launch::deferred : std::launch::async,
                                     solve_state, std::move(task), alone ? poll : obey));
      }
      while (!running.empty()) finish_one();
    }
  } catch (const std::bad_alloc&) {
    abandoned = true;
    schedule_->stop(StoppedBy::kMemory);
  } catch (...) {
    abandoned = true;  // The futures wait for their threads as they go out of scope.
    throw;
  }
}

MatchSolution solve(const Match& match, const Limits& limits, const Poll& poll) {
  MatchSolver solver(match);
  solver.run(limits, poll);
  return solver.solution();
}

}  // namespace dudo
