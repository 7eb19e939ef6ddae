#include "cfr/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "cfr/tuning.hpp"

namespace dudo::cfr {
namespace {

constexpr auto kForecast = kTuning.forecast;
constexpr double kWithSettling = 1 + kTuning.cycles.settling_share;

/// The unsettled error after so many iterations, as a share of that when they become late.
double error_after(double iterations) {
  const double age = iterations / kForecast.late_from;
  return std::pow(age, age < 1 ? -kForecast.early_convergence : -kForecast.late_convergence);
}

double iterations_until(double error) {
  const double power = error > 1 ? kForecast.early_convergence : kForecast.late_convergence;
  return kForecast.late_from * std::pow(error, -1 / power);
}

}  // namespace

Forecast::Cycle Forecast::next(std::span<const int> steps, double share, double work_left) const {
  const double so_far = kWithSettling * explored * iteration_work;
  const double most = kForecast.longest_last_cycle * so_far;
  const double wanted = share * (floor_loss + unsettled);
  Cycle cheapest = reaching(0, wanted);
  for (const int rungs : steps) {
    cheapest = std::ranges::min(cheapest, reaching(rungs, wanted), {}, &Cycle::work);
  }
  if (cheapest.work <= std::min(most, work_left)) return cheapest;

  const double work = work_left <= most
                          ? work_left
                          : std::min(kForecast.growth * so_far, work_left / kForecast.growth);
  Cycle best = costing(0, work);
  for (const int rungs : steps) {
    const Cycle lower = costing(rungs, work);
    if (lower.work <= work * (1 + 1e-9) && lower.error < best.error) best = lower;
  }
  return best;
}

Forecast::Cycle Forecast::exploring(int rungs, double iterations) const {
  const double least = rungs == 0
                           ? kForecast.least_growth * explored
                           : std::max(kTuning.cycles.first_iterations, explored / kForecast.growth);
  const double total = std::max(iterations, least);
  const double to_do = (kWithSettling * total) - (rungs == 0 ? explored : 0);
  return {.rungs = rungs,
          .explored = total,
          .work = to_do * iteration_work * std::pow(kForecast.size_per_rung, rungs),
          .error = (floor_loss * std::pow(kForecast.loss_per_rung, rungs)) +
                   (unsettled * std::pow(kForecast.unsettled_per_rung, rungs) * error_after(total) /
                    error_after(explored))};
}

Forecast::Cycle Forecast::reaching(int rungs, double error) const {
  const double room = error - (floor_loss * std::pow(kForecast.loss_per_rung, rungs));
  if (room <= 0) return exploring(rungs, std::numeric_limits<double>::infinity());
  const double excess = unsettled * std::pow(kForecast.unsettled_per_rung, rungs) / room;
  return exploring(rungs, iterations_until(error_after(explored) / excess));
}

Forecast::Cycle Forecast::costing(int rungs, double work) const {
  const double to_do = work / (iteration_work * std::pow(kForecast.size_per_rung, rungs));
  return exploring(rungs, (to_do + (rungs == 0 ? explored : 0)) / kWithSettling);
}

}  // namespace dudo::cfr
