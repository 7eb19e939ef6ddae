#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <vector>

#include "cfr/best_bounds.hpp"
#include "cfr/run.hpp"
#include "dudo/support/limits.hpp"
#include "support/stopwatch.hpp"

namespace dudo::cfr {

/// Keeps both runs at work on threads, the caller's among them, until a limit is met. A thread that
/// has no run, or whose run is ahead, works on the other's tree. All that a solve knows of the
/// clock is here.
class RunScheduler {
 public:
  struct Options {
    Limits limits;  ///< With the threads counted.
    double pause_after;
    bool may_lower_floors;
    bool clock_driven;  ///< Before a pause.
  };

  RunScheduler(std::span<Run, kRuns> runs, BestBounds& best_bounds, const Options& options,
               const Stopwatch& watch)
      : runs_(runs),
        best_bounds_(best_bounds),
        options_(options),
        watch_(watch),
        pool_(options.limits.threads, kRuns),
        clock_driven_(options.clock_driven) {}

  /// Why the work ended, or nothing if it only paused.
  std::optional<StoppedBy> work(const Poll& poll);
  /// Whether the clock has had a say in the work.
  [[nodiscard]] bool clock_driven() const { return clock_driven_; }

 private:
  /// A thread's recent speed.
  struct Speed {
    double work = 0;
    double seconds = 0;
  };

  void serve(std::vector<int> own, const Poll& poll);
  void help_to_the_end(const Poll& poll);
  /// Gives false once the run can do no more.
  bool advance(int run, double share_of_thread, Speed& speed, const Poll& poll);
  /// Whether time is the only end in sight, so that the clock may plan the whole solve.
  [[nodiscard]] bool is_timed() const;
  /// Lets each run go at its own pace, and its results count at once. The solve will not repeat.
  void stop_waiting();
  [[nodiscard]] bool must_stop() const;
  [[nodiscard]] StoppedBy stop_reason() const;

  std::span<Run, kRuns> runs_;
  BestBounds& best_bounds_;
  Options options_;
  const Stopwatch& watch_;
  ThreadPool pool_;
  std::atomic<int> serving_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> clock_driven_;
  std::atomic<int> full_ = 0;
  std::atomic<int> finished_ = 0;
};

}  // namespace dudo::cfr
