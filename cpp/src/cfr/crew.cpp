#include "cfr/crew.hpp"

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

std::optional<StoppedBy> Crew::work(const Poll& poll) {
  ledger_.open(orders_.limits.target);
  if (hurried_ || is_timed()) stop_waiting();
  double polled_at = watch_.seconds();
  const Poll ask_caller = [&](std::uint64_t /*done*/) {
    if (!poll || watch_.seconds() < polled_at + kPollInterval.count()) return;
    poll(ledger_.account(0).iterations);
    polled_at = watch_.seconds();
  };

  std::future<void> second;
  try {
    serving_ = kRuns;
    try {
      if (orders_.limits.threads > 1) {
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
  if (!ledger_.target_is_met() && finished_ < kRuns) hurried_ = true;
  stop_waiting();
  return verdict();
}

void Crew::serve(std::vector<int> own, const Poll& poll) {
  const Poll check = [&](std::uint64_t done) {
    if (poll) poll(done);
    if (must_stop()) throw Abandoned();
  };
  Pace pace;
  try {
    // At least one step, or short pauses could keep a thread that is slow to start from any work.
    for (bool stepped = false;
         !own.empty() && (!stepped || watch_.seconds() < orders_.pause_after);) {
      check(0);
      const int run = std::ranges::min(own, {}, [&](int at) { return ledger_.account(at).work; });
      stepped = advance(run, 1 / static_cast<double>(own.size()), pace, check);
      if (stepped) continue;
      ledger_.close(run);
      ++finished_;
      std::erase(own, run);
    }
  } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch): `verdict` says why.
  } catch (...) {
    cancelled_ = true;
    throw;
  }
}

void Crew::help_to_the_end(const Poll& poll) {
  const auto is_over = [this] { return serving_ == 0 || cancelled_; };
  --serving_;
  team_.wake();
  while (!is_over()) {
    team_.help(is_over);
    if (poll) poll(0);
  }
}

bool Crew::advance(int run, double share_of_thread, Pace& pace, const Poll& poll) {
  const Limits& limits = orders_.limits;
  const Ledger::Account done = ledger_.account(run);
  if (done.iterations >= limits.iterations || done.work >= limits.work) return false;
  const double then = kTuning.threads.hindsight * done.work;
  const auto bounds_then = [&] { return ledger_.bounds_at(then); };
  const std::optional<Bounds> bounds = bounds_then();
  if (!bounds) {
    team_.help([&] { return bounds_then().has_value(); });
    return true;
  }

  const double began = watch_.seconds();
  const double in_time =
      pace.seconds == 0 ? std::numeric_limits<double>::infinity()
                        : (limits.time_limit - began) * share_of_thread * pace.work / pace.seconds;
  const Outlook outlook{.iterations_left = limits.iterations - done.iterations,
                        .work_left = is_timed() ? in_time : limits.work - done.work,
                        .work_in_time = in_time,
                        .memory_limit = static_cast<double>(limits.memory_limit) / kRuns,
                        .bounds = *bounds,
                        .their_worth = ledger_.worth_at(1 - run, then),
                        .target = limits.target,
                        .may_lower_floor = orders_.may_lower_floors};
  try {
    if (!runs_[run].is_full(outlook.memory_limit)) {
      Run::Step step = runs_[run].step(outlook, team_, poll);
      if (step.hurried && !hurried_.exchange(true)) stop_waiting();
      pace = {.work = (kTuning.threads.pace_memory * pace.work) + step.report.work,
              .seconds = (kTuning.threads.pace_memory * pace.seconds) + watch_.seconds() - began};
      ledger_.post(run, std::move(step.report));
      team_.wake();
      return true;
    }
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): as full as at the limit.
  }
  ++full_;
  try {
    if (done.iterations > 0) ledger_.post(run, runs_[run].wind_up(team_, poll));
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the last certificate stands.
  }
  return false;
}

bool Crew::is_timed() const {
  const Limits& limits = orders_.limits;
  return limits.target == 0 && limits.iterations == UINT64_MAX && std::isinf(limits.work) &&
         !std::isinf(limits.time_limit);
}

void Crew::stop_waiting() {
  for (int run = 0; run < kRuns; ++run) ledger_.close(run);
}

bool Crew::must_stop() const {
  return cancelled_ || ledger_.target_is_met() || watch_.seconds() >= orders_.limits.time_limit;
}

StoppedBy Crew::verdict() const {
  if (ledger_.target_is_met()) return hurried_ ? StoppedBy::kTime : StoppedBy::kTarget;
  if (full_ > 0 && finished_ == kRuns) return StoppedBy::kMemory;
  return hurried_ ? StoppedBy::kTime : StoppedBy::kIterations;
}

}  // namespace dudo::cfr
