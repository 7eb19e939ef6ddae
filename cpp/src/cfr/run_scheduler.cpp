#include "cfr/run_scheduler.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <exception>
#include <future>
#include <limits>
#include <new>
#include <system_error>

namespace dudo::cfr {
namespace {

constexpr std::chrono::duration<double> kPollInterval(0.05);

/// Unwinds a step that is no longer wanted.
struct Abandoned : std::exception {};

}  // namespace

std::optional<StoppedBy> RunScheduler::work(const Poll& poll) {
  best_bounds_.open(options_.limits.target);
  if (clock_driven_ || is_timed()) stop_waiting();
  double polled_at = watch_.seconds();
  const Poll ask_caller = [&](std::uint64_t /*done*/) {
    if (!poll || watch_.seconds() < polled_at + kPollInterval.count()) return;
    poll(best_bounds_.totals(0).iterations);
    polled_at = watch_.seconds();
  };

  std::future<void> second;
  try {
    serving_ = kRuns;
    try {
      if (options_.limits.threads > 1) {
        second = std::async(std::launch::async, [this] {
          serve({1}, {});
          help_to_the_end({});
        });
      }
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): this thread serves both.
    }
    serve(second.valid() ? std::vector{0} : std::vector{0, 1}, ask_caller);
    if (second.valid()) {
      help_to_the_end(ask_caller);
      second.get();
    }
  } catch (...) {
    cancelled_ = true;
    second = {};  // Waits for its thread.
    stop_waiting();
    throw;
  }
  if (!must_stop() && finished_ < kRuns) return std::nullopt;
  // What counts next might have come later, had the time not run out.
  if (!best_bounds_.target_is_met() && finished_ < kRuns) clock_driven_ = true;
  stop_waiting();
  return stop_reason();
}

void RunScheduler::serve(std::vector<int> own, const Poll& poll) {
  const Poll check = [&](std::uint64_t done) {
    if (poll) poll(done);
    if (must_stop()) throw Abandoned();
  };
  Speed speed;
  try {
    // At least one step, or short pauses could keep a thread that is slow to start from any work.
    for (bool stepped = false;
         !own.empty() && (!stepped || watch_.seconds() < options_.pause_after);) {
      check(0);
      const int run =
          std::ranges::min(own, {}, [&](int at) { return best_bounds_.totals(at).work; });
      stepped = advance(run, 1 / static_cast<double>(own.size()), speed, check);
      if (stepped) continue;
      best_bounds_.close(run);
      ++finished_;
      std::erase(own, run);
    }
  } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch): `stop_reason` says why.
  } catch (...) {
    cancelled_ = true;
    throw;
  }
}

void RunScheduler::help_to_the_end(const Poll& poll) {
  const auto is_over = [this] { return serving_ == 0 || cancelled_; };
  --serving_;
  pool_.wake();
  while (!is_over()) {
    pool_.help(is_over);
    if (poll) poll(0);
  }
}

bool RunScheduler::advance(int run, double share_of_thread, Speed& speed, const Poll& poll) {
  const Limits& limits = options_.limits;
  const BestBounds::RunTotals done = best_bounds_.totals(run);
  if (done.iterations >= limits.iterations || done.work >= limits.work) return false;
  const double then = kTuning.threads.lag * done.work;
  const auto bounds_then = [&] { return best_bounds_.bounds_at(then); };
  const std::optional<Bounds> bounds = bounds_then();
  if (!bounds) {
    pool_.help([&] { return bounds_then().has_value(); });
    return true;
  }

  const double began = watch_.seconds();
  const double in_time = speed.seconds == 0 ? std::numeric_limits<double>::infinity()
                                            : (limits.time_limit - began) * share_of_thread *
                                                  speed.work / speed.seconds;
  const StepBudget budget{.iterations_left = limits.iterations - done.iterations,
                          .work_left = is_timed() ? in_time : limits.work - done.work,
                          .work_in_time = in_time,
                          .memory_limit = static_cast<double>(limits.memory_limit) / kRuns,
                          .bounds = *bounds,
                          .their_worth = best_bounds_.worth_at(1 - run, then),
                          .target = limits.target,
                          .may_lower_floor = options_.may_lower_floors};
  try {
    if (!runs_[run].is_full(budget.memory_limit)) {
      Run::Step step = runs_[run].step(budget, pool_, poll);
      if (step.clock_driven && !clock_driven_.exchange(true)) stop_waiting();
      speed = {
          .work = (kTuning.threads.speed_memory * speed.work) + step.report.work,
          .seconds = (kTuning.threads.speed_memory * speed.seconds) + watch_.seconds() - began};
      best_bounds_.post(run, std::move(step.report));
      pool_.wake();
      return true;
    }
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): as full as at the limit.
  }
  ++full_;
  try {
    if (done.iterations > 0) best_bounds_.post(run, runs_[run].finish(pool_, poll));
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the last certificate stands.
  }
  return false;
}

bool RunScheduler::is_timed() const {
  const Limits& limits = options_.limits;
  return limits.target == 0 && limits.iterations == UINT64_MAX && std::isinf(limits.work) &&
         !std::isinf(limits.time_limit);
}

void RunScheduler::stop_waiting() {
  for (int run = 0; run < kRuns; ++run) best_bounds_.close(run);
}

bool RunScheduler::must_stop() const {
  return cancelled_ || best_bounds_.target_is_met() ||
         watch_.seconds() >= options_.limits.time_limit;
}

StoppedBy RunScheduler::stop_reason() const {
  if (best_bounds_.target_is_met()) return clock_driven_ ? StoppedBy::kTime : StoppedBy::kTarget;
  if (full_ > 0 && finished_ == kRuns) return StoppedBy::kMemory;
  return clock_driven_ ? StoppedBy::kTime : StoppedBy::kIterations;
}

}  // namespace dudo::cfr
