// One run of CFR, for one bound of five dice each, on one thread and on more: one_run [THREADS].
// docs/performance.md says how to build it.

#include <algorithm>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <limits>
#include <string>

#include "cfr/run.hpp"
#include "support/stopwatch.hpp"

namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();
constexpr int kRungsLower = 2;  // Than the first floor, as on the way to 1e-3.
constexpr double kWork = 1e9;
constexpr int kRepeats = 3;

double seconds_on(int threads) {
  using dudo::Player;
  const dudo::cfr::KernelTables tables(dudo::Round(dudo::Rules{}, {5, 5}));
  auto floor = dudo::cfr::Floor::first(tables, Player::kResponder);
  floor.rung -= kRungsLower;
  dudo::cfr::Run run(tables, Player::kResponder, floor);
  dudo::ThreadPool pool(threads);
  dudo::cfr::StepBudget budget{.iterations_left = UINT64_MAX,
                               .work_left = kWork,
                               .work_in_time = kEndless,
                               .memory_limit = kEndless,
                               .bounds = {.lower = -1, .upper = 1},
                               .their_worth = -kEndless,
                               .target = 0,
                               .may_lower_floor = false};
  const dudo::Stopwatch watch;
  while (budget.work_left > 0) budget.work_left -= run.step(budget, pool, {}).report.work;
  return watch.seconds();
}

}  // namespace

int main(int count, char** arguments) {
  const int threads = count > 1 ? std::stoi(arguments[1]) : 2;
  double alone = kEndless;
  double shared = kEndless;
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    alone = std::min(alone, seconds_on(1));
    shared = std::min(shared, seconds_on(threads));
  }
  // By Amdahl's law, which here counts all waiting and contention as serial.
  const double serial = ((threads * shared / alone) - 1) / (threads - 1);
  std::cout << std::fixed << std::setprecision(2) << "| One run on " << threads << " threads | "
            << alone / shared << " times one: " << shared << " s against " << alone
            << " s | 1.8 times on two |\n| Its serial share | " << serial << " | |\n"
            << "| Implied for 16 cores, 8 to a run | " << 1 / (serial + ((1 - serial) / 8))
            << " times two cores | 5 times |\n";
}
