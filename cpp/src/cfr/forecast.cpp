#include "cfr/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace dudo::cfr {
double Forecast::error_after(double iterations) const {
  const double age = iterations / tuning.forecast.late_from;
  return std::pow(age,
                  age < 1 ? -tuning.forecast.early_convergence : -tuning.forecast.late_convergence);
}

double Forecast::iterations_until(double error) const {
  const double power =
      error > 1 ? tuning.forecast.early_convergence : tuning.forecast.late_convergence;
  return tuning.forecast.late_from * std::pow(error, -1 / power);
}

Forecast::Cycle Forecast::next(std::span<const int> steps, double share, double work_left) const {
  const double so_far = with_settling() * explored * iteration_work;
  const double most = tuning.forecast.longest_last_cycle * so_far;
  const double wanted = share * (floor_loss + unsettled);
  Cycle cheapest = reaching(0, wanted);
  for (const int rungs : steps) {
    cheapest = std::ranges::min(cheapest, reaching(rungs, wanted), {}, &Cycle::work);
  }
  if (cheapest.work <= std::min(most, work_left)) return cheapest;

  const double work = work_left <= most ? work_left
                                        : std::min(tuning.forecast.growth * so_far,
                                                   work_left / tuning.forecast.growth);
  Cycle best = costing(0, work);
  for (const int rungs : steps) {
    const Cycle lower = costing(rungs, work);
    if (lower.work <= work * (1 + 1e-9) && lower.error < best.error) best = lower;
  }
  return best;
}

Forecast::Cycle Forecast::exploring(int rungs, double iterations) const {
  const double least =
      rungs == 0 ? tuning.forecast.least_growth * explored
                 : std::max(tuning.cycles.first_iterations, explored / tuning.forecast.growth);
  const double total = std::max(iterations, least);
  const double to_do = (with_settling() * total) - (rungs == 0 ? explored : 0);
  return {.rungs = rungs,
          .explored = total,
          .work = to_do * iteration_work * std::pow(tuning.forecast.size_per_rung, rungs),
          .error = (floor_loss * std::pow(tuning.forecast.loss_per_rung, rungs)) +
                   (unsettled * std::pow(tuning.forecast.unsettled_per_rung, rungs) *
                    error_after(total) / error_after(explored))};
}

Forecast::Cycle Forecast::reaching(int rungs, double error) const {
  const double room = error - (floor_loss * std::pow(tuning.forecast.loss_per_rung, rungs));
  if (room <= 0) return exploring(rungs, std::numeric_limits<double>::infinity());
  const double excess = unsettled * std::pow(tuning.forecast.unsettled_per_rung, rungs) / room;
  return exploring(rungs, iterations_until(error_after(explored) / excess));
}

Forecast::Cycle Forecast::costing(int rungs, double work) const {
  const double to_do = work / (iteration_work * std::pow(tuning.forecast.size_per_rung, rungs));
  return exploring(rungs, (to_do + (rungs == 0 ? explored : 0)) / with_settling());
}

}  // namespace dudo::cfr
