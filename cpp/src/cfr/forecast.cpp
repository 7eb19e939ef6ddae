#include "cfr/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace dudo::cfr {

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
  const double least_growth =
      rungs == 0 ? tuning.forecast.least_growth : tuning.forecast.least_growth_if_lower;
  const double total = std::max(iterations, least_growth * explored);
  const double to_do = (with_settling() * total) - (rungs == 0 ? explored : 0);
  return {.rungs = rungs,
          .explored = total,
          .work = to_do * iteration_work * std::pow(tuning.forecast.size_per_rung, rungs),
          .error = (floor_loss * std::pow(tuning.forecast.loss_per_rung, rungs)) +
                   (unsettled * std::pow(tuning.forecast.unsettled_per_rung, rungs) *
                    std::pow(explored / total, tuning.forecast.convergence))};
}

Forecast::Cycle Forecast::reaching(int rungs, double error) const {
  const double room = error - (floor_loss * std::pow(tuning.forecast.loss_per_rung, rungs));
  if (room <= 0) return exploring(rungs, std::numeric_limits<double>::infinity());
  const double excess = unsettled * std::pow(tuning.forecast.unsettled_per_rung, rungs) / room;
  return exploring(rungs, explored * std::pow(excess, 1 / tuning.forecast.convergence));
}

Forecast::Cycle Forecast::costing(int rungs, double work) const {
  const double to_do = work / (iteration_work * std::pow(tuning.forecast.size_per_rung, rungs));
  return exploring(rungs, (to_do + (rungs == 0 ? explored : 0)) / with_settling());
}

}  // namespace dudo::cfr
