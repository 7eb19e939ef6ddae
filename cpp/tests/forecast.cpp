#include "cfr/forecast.hpp"

#include <array>
#include <limits>

#include "testing.hpp"

namespace dudo::cfr {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();
constexpr std::array kSteps{0, 1, 2, 3};

/// Round numbers of the tests' own, so that the solver's can be tuned freely.
constexpr Tuning kPlain{.cycles = {.first_iterations = 300, .settling_share = 0.5},
                        .forecast = {.convergence = 1,
                                     .size_per_rung = 1.5,
                                     .loss_per_rung = 0.5,
                                     .unsettled_per_rung = 1,
                                     .least_growth = 1.25,
                                     .least_growth_if_lower = 1.25,
                                     .growth = 5,
                                     .longest_last_cycle = 16}};

Forecast after_a_cycle(double floor_loss, double unsettled) {
  return {.floor_loss = floor_loss,
          .unsettled = unsettled,
          .explored = 1000,
          .iteration_work = 1,
          .tuning = kPlain};
}

}  // namespace

TEST_CASE("a cycle that just misses the target is followed by a short one, on the same floor") {
  const Forecast::Cycle next = after_a_cycle(1e-4, 1e-3).next(kSteps, 0.9, kEndless);
  CHECK(next.rungs == 0);
  CHECK(next.work < 1000);
  CHECK(next.error <= 0.9 * 1.1e-3);
}

TEST_CASE("the floor falls only if it is what holds the bound back, and further for more") {
  CHECK(after_a_cycle(1e-5, 1e-3).next(kSteps, 0.3, kEndless).rungs == 0);
  const Forecast stalled = after_a_cycle(1e-3, 1e-5);
  // Each rung halves what the floor loses, so these need one, two and three of them.
  CHECK(stalled.next(kSteps, 0.7, kEndless).rungs == 1);
  CHECK(stalled.next(kSteps, 0.35, kEndless).rungs == 2);
  CHECK(stalled.next(kSteps, 0.2, kEndless).rungs == 3);
  CHECK(stalled.next(std::array{0}, 0.3, kEndless).rungs == 0);
}

TEST_CASE("with no target in reach, a cycle takes all the work that is left, or leaves plenty") {
  const Forecast forecast = after_a_cycle(1e-3, 1e-3);
  CHECK(forecast.next(kSteps, 0, 2e4).work == Near{2e4, 1e-6});
  CHECK(forecast.next(kSteps, 0, 3e4).work < 1e4);
  CHECK(forecast.next(kSteps, 0, kEndless).work < 1e4);
}

}  // namespace dudo::cfr
