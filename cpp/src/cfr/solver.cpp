#include "dudo/cfr/solver.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <deque>
#include <future>
#include <string>
#include <utility>

#include "cfr/run.hpp"
#include "cfr/sketch.hpp"
#include "dudo/support/error.hpp"

namespace dudo {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto kPollInterval = std::chrono::milliseconds(50);
/// Each lower floor costs about twice the last, so more runs than this would never catch up.
constexpr int kMostRuns = 12;

Round checked(Round round, std::optional<int> floor) {
  check_cfr_limits(round);
  if (floor &&
      (*floor < 0 || *floor >= round.ladder().size() || !round.ladder().may_open(*floor))) {
    throw InputError("the floor must be a claim that may open the round");
  }
  return round;
}

/// Room for every hand to try every claim once, in both runs.
void check_memory(const Round& round, std::uint64_t limit) {
  const int hands = round.hands(Player::kOpener).size() + round.hands(Player::kResponder).size();
  const auto least =
      static_cast<std::uint64_t>(cfr::kBytesPerEntry) * hands * round.ladder().size();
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
    throw TooLargeError("this round is too large: a player has " + std::to_string(hands.dice()) +
                        " dice and " + std::to_string(hands.size()) + " hands, over 2^" +
                        std::to_string(round.ladder().size()) +
                        " histories, and the CFR solver takes at most " +
                        std::to_string(kMaxCfrDice) + " dice and " + std::to_string(kMaxCfrHands) +
                        " hands a player; the belief bot plays any size");
  }
}

struct CfrSolver::Runs {
  Runs(const Round& round, std::optional<int> floor)
      : tables(checked(round, floor)),
        forced_floor(floor),
        best{cfr::BestTree(round, Player::kOpener), cfr::BestTree(round, Player::kResponder)} {
    add_runs(2);
  }

  /// Runs alternate between the bounds, and each further one for a bound takes a lower floor.
  void add_runs(int wanted) {
    while (std::cmp_less(runs.size(), forced_floor ? 2 : wanted)) {
      const Player kept = player_after(runs.size());
      cfr::Floor floor =
          forced_floor ? cfr::Floor{.rung = *forced_floor} : cfr::Floor::first(tables.round());
      for (std::size_t ahead = 0; ahead < runs.size() / 2; ++ahead) {
        const cfr::Floor higher = std::exchange(floor, floor.lowered(tables.round(), kept));
        if (floor == higher) return;
      }
      runs.emplace_back(tables, best[seat(kept)], floor);
    }
  }

  [[nodiscard]] Bounds bounds() const {
    return {.lower = best[0].bound(), .upper = best[1].bound()};
  }

  cfr::Tables tables;
  std::optional<int> forced_floor;
  std::array<cfr::BestTree, 2> best;
  std::deque<cfr::Run> runs;
};

CfrSolver::CfrSolver(const Round& round, std::optional<int> floor)
    : runs_(std::make_unique<Runs>(round, floor)) {}
CfrSolver::CfrSolver(CfrSolver&&) noexcept = default;
CfrSolver& CfrSolver::operator=(CfrSolver&&) noexcept = default;
CfrSolver::~CfrSolver() = default;

bool CfrSolver::run(const Limits& options, const Poll& poll, double pause_after) {
  if (!(options.target >= 0) || !(options.time_limit >= 0) || options.threads < 0) {
    throw InputError("the target, the time limit and the threads must not be negative");
  }
  check_memory(runs_->tables.round(), options.memory_limit);
  const int threads = options.threads == 0 ? available_threads() : options.threads;
  const auto start = Clock::now();
  const auto elapsed = [&] { return std::chrono::duration<double>(Clock::now() - start).count(); };
  std::atomic<bool> cancelled = false;
  const cfr::Stopped stopped = [&] {
    return cancelled || bounds().exploitability() <= options.target ||
           elapsed() >= options.time_limit;
  };

  const bool fresh = runs_->runs[0].seconds() == 0;
  if (fresh && !runs_->forced_floor) cfr::sketch(runs_->tables, runs_->best, stopped);
  runs_->add_runs(std::min(threads, kMostRuns));
  const int runs = std::clamp(threads, 2, static_cast<int>(runs_->runs.size()));
  std::atomic<int> full = 0;
  // A thread that serves several runs gives them equal time.
  const auto serve = [&](std::vector<int> own) {
    while (!own.empty() && !stopped() && elapsed() < pause_after) {
      const int next =
          std::ranges::min(own, {}, [&](int run) { return runs_->runs[run].seconds(); });
      const cfr::Outlook outlook{
          .seconds_left = (options.time_limit - elapsed()) / static_cast<double>(own.size()),
          .memory_limit = static_cast<double>(options.memory_limit) / runs,
          .gap = 2 * bounds().exploitability(),
          .floor_steps = runs_->forced_floor ? 0 : (runs + 1 - (next % 2)) / 2};
      if (runs_->runs[next].step(outlook, stopped)) continue;
      std::erase(own, next);
      ++full;
    }
  };
  std::vector<std::future<void>> workers;
  try {
    for (int run = 0; run < std::min(threads, runs); ++run) {
      workers.push_back(std::async(std::launch::async, serve,
                                   threads == 1 ? std::vector{0, 1} : std::vector{run}));
    }
    for (auto& worker : workers) {
      while (worker.wait_for(kPollInterval) == std::future_status::timeout) {
        if (poll) poll(0);
      }
      worker.get();
    }
  } catch (...) {
    cancelled = true;  // The futures wait for their threads as they go out of scope.
    throw;
  }
  return stopped() || full == runs;
}

Bounds CfrSolver::bounds() const { return runs_->bounds(); }

Strategy CfrSolver::strategy() const {
  return {runs_->tables.round(), runs_->best[0].tree(), runs_->best[1].tree()};
}

std::vector<std::uint32_t> CfrSolver::state(Player kept) const {
  return runs_->runs[seat(kept)].save();
}

void CfrSolver::restore(Player kept, std::span<const std::uint32_t> state) {
  runs_->runs[seat(kept)].restore(state);
}

void CfrSolver::offer(const Strategy& strategy) {
  const Strategy here = strategy.for_round(runs_->tables.round());
  for (const Player player : kPlayers) {
    if (here.tree(player).off_tree != OffTree::kChallenge) continue;
    runs_->best[seat(player)].offer(here.tree(player));
  }
}

Solution solve(const Round& round, const Limits& options, const Poll& poll) {
  CfrSolver solver(round);
  solver.run(options, poll);
  return {.strategy = solver.strategy(),
          .bounds = solver.bounds(),
          .converged = solver.bounds().exploitability() <= options.target};
}

}  // namespace dudo
