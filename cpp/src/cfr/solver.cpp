#include "dudo/cfr/solver.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "cfr/average.hpp"
#include "cfr/joint_run.hpp"
#include "cfr/run_scheduler.hpp"
#include "dudo/support/error.hpp"

namespace dudo {
namespace {

using cfr::kTuning;

Subgame checked(const Subgame& subgame, std::optional<int> floor) {
  const Round& round = subgame.round();
  check_cfr_limits(round);
  if (floor &&
      (*floor < 0 || *floor >= round.ladder().size() || !round.ladder().may_open(*floor))) {
    throw InputError("the floor must be a claim that may open the round");
  }
  return subgame;
}

/// Room for every hand to try every claim once, in both runs.
void check_memory(const Round& round, std::uint64_t limit) {
  const int hands = round.hands(Player::kOpener).size() + round.hands(Player::kResponder).size();
  const auto least =
      static_cast<std::uint64_t>(kTuning.memory.per_entry) * hands * round.ladder().size();
  if (limit >= least) return;
  throw TooLargeError("a memory limit of " + std::to_string(limit) +
                      " bytes is too small: this round needs about " + std::to_string(least) +
                      " to start, and far more for tight bounds");
}

}  // namespace

void check_cfr_limits(const Round& round) {
  for (const Player player : kPlayers) {
    const Hands& hands = round.hands(player);
    if (hands.dice() <= kMaxCfrDice && hands.size() <= kMaxCfrHands) continue;
    throw TooLargeError(
        "this round is too large: a player has " + std::to_string(hands.dice()) + " dice and " +
        std::to_string(hands.size()) + " hands, over 2^" + std::to_string(round.ladder().size()) +
        " histories, and the CFR solver takes at most " + std::to_string(kMaxCfrDice) +
        " dice and " + std::to_string(kMaxCfrHands) + " hands a player; bots play any size");
  }
}

struct CfrSolver::State {
  State(const Subgame& subgame, std::vector<Pin> pins, std::optional<int> floor)
      : tables(checked(subgame, floor), std::move(pins)),
        forced_floor(floor),
        runs{first_run(Player::kOpener), first_run(Player::kResponder)} {
    for (const cfr::Run& run : runs) {
      const cfr::Rounding exact{.bits = 0, .least_reach = 0};
      offer(run.kept(), average_strategy(run.tree(), tables, run.kept(), exact));
    }
    may_run_jointly = !floor && cfr::JointRun::suits(tables);
  }

  [[nodiscard]] cfr::Run first_run(Player kept) const {
    return {tables, kept,
            forced_floor ? cfr::Floor{.rung = *forced_floor} : cfr::Floor::first(tables, kept)};
  }

  void offer(Player owner, Tree tree) {
    ThreadPool alone;
    best_bounds.offer({tables, owner, std::move(tree), alone});
  }

  /// Has the runs that are yet to begin go on from the trees that were offered, if those are good.
  void take_up_offers(const Limits& limits) {
    if (best_bounds.bounds().exploitability() <= limits.target) return;
    const double error = best_bounds.bounds().exploitability() / (tables.payoff_range() / 2);
    if (!std::exchange(has_offers, false) || !(error < kTuning.start.worst_error) ||
        std::ranges::all_of(runs, &cfr::Run::has_begun)) {
      return;
    }
    const Strategy start(tables.round(), best_bounds.tree(Player::kOpener),
                         best_bounds.tree(Player::kResponder));
    const std::size_t entries =
        start.tree(Player::kOpener).hand.size() + start.tree(Player::kResponder).hand.size();
    const double bytes = kTuning.start.bytes_per_entry * static_cast<double>(entries);
    if (bytes > static_cast<double>(limits.memory_limit)) return;
    for (cfr::Run& run : runs) {
      if (run.has_begun()) continue;
      const cfr::Floor floor = forced_floor
                                   ? cfr::Floor{.rung = *forced_floor}
                                   : cfr::Floor::under(start.tree(run.kept()), tables, run.kept());
      run.start_from(start, floor, std::max(error, kTuning.start.least_error));
    }
    may_run_jointly = false;
  }

  /// Does a tiny round's joint run, from which the others go on, and gives what that leaves of the
  /// limits.
  Limits after_joint_run(Limits limits, const Stopwatch& watch, const Poll& poll) {
    const auto spent = [&] { return joint_run ? joint_run->spent() : Progress{}; };
    while (may_run_jointly && best_bounds.bounds().exploitability() > limits.target &&
           watch.seconds() < limits.time_limit && spent().iterations < limits.iterations &&
           spent().work < limits.work) {
      if (!joint_run) joint_run.emplace(tables);
      joint_run->step(best_bounds, limits, poll);
      may_run_jointly = !joint_run->is_finished();
      has_offers = !may_run_jointly;
    }
    take_up_offers(limits);
    if (limits.iterations != UINT64_MAX) {
      limits.iterations -= std::min(limits.iterations, spent().iterations);
    }
    limits.work -= spent().work;
    return limits;
  }

  cfr::KernelTables tables;
  std::optional<int> forced_floor;
  cfr::BestBounds best_bounds;
  std::array<cfr::Run, cfr::kRuns> runs;
  std::optional<cfr::JointRun> joint_run;
  bool may_run_jointly;
  bool has_offers = false;
  bool clock_driven = false;  // Whether the clock has had a say in a solve that has only paused.
  std::optional<StoppedBy> stopped_by;
  double seconds = 0;  // Of the calls that have ended.
  std::optional<Stopwatch> running;
};

CfrSolver::CfrSolver(const Round& round, std::optional<int> floor) : CfrSolver(round, {}, floor) {}
CfrSolver::CfrSolver(const Subgame& subgame, std::vector<Pin> pins, std::optional<int> floor)
    : state_(std::make_unique<State>(subgame, std::move(pins), floor)) {}
CfrSolver::CfrSolver(CfrSolver&&) noexcept = default;
CfrSolver& CfrSolver::operator=(CfrSolver&&) noexcept = default;
CfrSolver::~CfrSolver() = default;

bool CfrSolver::run(const Limits& limits, const Poll& poll, double pause_after) {
  State& state = *state_;
  limits.validate();
  check_memory(state.tables.round(), limits.memory_limit);
  const int threads = limits.threads == 0 ? available_threads() : limits.threads;
  const Stopwatch& watch = state.running.emplace();
  const auto end = [&](std::optional<StoppedBy> reason) {
    state.stopped_by = reason;
    state.seconds += watch.seconds();
    state.running.reset();
  };
  try {
    state.take_up_offers(limits);
    Limits rest = state.after_joint_run(limits, watch, poll);
    rest.threads = threads;
    cfr::RunScheduler scheduler(state.runs, state.best_bounds,
                                {.limits = rest,
                                 .pause_after = pause_after,
                                 .may_lower_floors = !state.forced_floor,
                                 .clock_driven = state.clock_driven},
                                watch);
    end(scheduler.work(poll));
    state.clock_driven = scheduler.clock_driven() && !state.stopped_by;
  } catch (...) {
    end(StoppedBy::kInterrupt);
    throw;
  }
  return state.stopped_by.has_value();
}

std::optional<StoppedBy> CfrSolver::stopped_by() const { return state_->stopped_by; }

Progress CfrSolver::progress() const {
  const State& state = *state_;
  const cfr::BestBounds::RunTotals counted = state.best_bounds.counted();
  Progress so_far = state.joint_run ? state.joint_run->spent() : Progress{};
  so_far.seconds = state.seconds + (state.running ? state.running->seconds() : 0);
  so_far.iterations += counted.iterations;
  so_far.work += counted.work;
  so_far.bounds = bounds();
  return so_far;
}

Bounds CfrSolver::bounds() const { return state_->best_bounds.bounds(); }

Strategy CfrSolver::strategy() const {
  const cfr::BestBounds& best_bounds = state_->best_bounds;
  return {state_->tables.round(), best_bounds.tree(Player::kOpener),
          best_bounds.tree(Player::kResponder)};
}

std::vector<std::uint32_t> CfrSolver::state(Player kept) const {
  return state_->runs[seat(kept)].save();
}

void CfrSolver::restore(Player kept, std::span<const std::uint32_t> state) {
  cfr::Run& run = state_->runs[seat(kept)];
  run.restore(state);
  state_->best_bounds.post(seat(kept), {.iterations = 0, .work = 0, .worth = run.worth()});
  if (run.has_begun()) state_->may_run_jointly = false;
}

std::uint64_t CfrSolver::bytes_to_resume(std::uint64_t words) {
  constexpr double kWordsPerEntry = 6;
  return static_cast<std::uint64_t>(static_cast<double>(words) / kWordsPerEntry *
                                    kTuning.memory.per_entry);
}

void CfrSolver::offer(const Strategy& strategy) {
  const Strategy here = strategy.for_round(state_->tables.round());
  for (const Player player : kPlayers) {
    if (here.tree(player).off_tree != OffTree::kChallenge) continue;
    state_->offer(player, here.tree(player));
    state_->has_offers = true;
  }
}

Solution solve(const Round& round, const Limits& limits, const Poll& poll) {
  return solve(Subgame(round), limits, poll);
}

Solution solve(const Subgame& subgame, const Limits& limits, const Poll& poll) {
  CfrSolver solver(subgame, {});
  solver.run(limits, poll);
  return {.strategy = solver.strategy(),
          .bounds = solver.bounds(),
          .converged = solver.bounds().exploitability() <= limits.target};
}

}  // namespace dudo
