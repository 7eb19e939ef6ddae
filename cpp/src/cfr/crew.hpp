#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <vector>

#include "cfr/ledger.hpp"
#include "cfr/run.hpp"
#include "dudo/support/limits.hpp"
#include "support/stopwatch.hpp"

namespace dudo::cfr {

/// Keeps both runs at work on threads, the caller's among them, until a limit is met. A thread that
/// has no run, or whose run is ahead, works on the other's tree. All that a solve knows of the
/// clock is here.
class Crew {
 public:
  struct Orders {
    Limits limits;  ///< With the threads counted.
    double pause_after;
    bool may_lower_floors;
    bool hurried;  ///< Before a pause.
  };

  Crew(std::span<Run, kRuns> runs, Ledger& ledger, const Orders& orders, const Stopwatch& watch)
      : runs_(runs),
        ledger_(ledger),
        orders_(orders),
        watch_(watch),
        team_(orders.limits.threads, kRuns),
        hurried_(orders.hurried) {}

  /// Why the work ended, or nothing if it only paused.
  std::optional<StoppedBy> work(const Poll& poll);
  /// Whether the clock has had a say in the work.
  [[nodiscard]] bool hurried() const { return hurried_; }

 private:
  /// A thread's recent speed.
  struct Pace {
    double work = 0;
    double seconds = 0;
  };

  void serve(std::vector<int> own, const Poll& poll);
  void help_to_the_end(const Poll& poll);
  /// Gives false once the run can do no more.
  bool advance(int run, double share_of_thread, Pace& pace, const Poll& poll);
  /// Whether time is the only end in sight, so that the clock may plan the whole solve.
  [[nodiscard]] bool is_timed() const;
  /// Lets each run go at its own pace, and its results count at once. The solve will not repeat.
  void stop_waiting();
  [[nodiscard]] bool must_stop() const;
  [[nodiscard]] StoppedBy verdict() const;

  std::span<Run, kRuns> runs_;
  Ledger& ledger_;
  Orders orders_;
  const Stopwatch& watch_;
  Team team_;
  std::atomic<int> serving_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> hurried_;
  std::atomic<int> full_ = 0;
  std::atomic<int> finished_ = 0;
};

}  // namespace dudo::cfr
