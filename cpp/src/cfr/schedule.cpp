#include "cfr/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "cfr/forecast.hpp"

namespace dudo::cfr {
namespace {

constexpr auto kCycles = kTuning.cycles;

double mean_hands(const Round& round) {
  return (round.hands(Player::kOpener).size() + round.hands(Player::kResponder).size()) / 2.0;
}

double cycles_to_explore(double iterations) {
  return std::max(0.0, std::log(iterations / kCycles.first_iterations) / std::log(kCycles.growth));
}

/// How long a typical run explores for an error, in payoffs from -1 to 1.
double iterations_to(double error) {
  return kCycles.first_iterations *
         std::pow(kCycles.first_error / error, 1 / kTuning.forecast.convergence);
}

}  // namespace

Schedule Schedule::after_start(double error) {
  constexpr auto kStart = kTuning.start;
  const double age = iterations_to(error);
  return {.iterations = kStart.memory * age,
          .explored = age,
          .work = 1,  // So that this is no first cycle.
          .cycles = cycles_to_explore(kStart.growth * age),
          .began_at = age};
}

double Schedule::price(const Subgame& subgame) const {
  const double entry =
      kTuning.price.entry * (is_subgame_start(subgame) ? kTuning.subgame_start.price_factor : 1);
  const double age = (explored + kTuning.epochs.usual) / kTuning.price.at_iteration;
  return entry / mean_hands(subgame.round()) * std::pow(age, -kTuning.price.decay);
}

std::array<Prices, 2> Schedule::prices(const KernelTables& tables, Player kept, Floor floor,
                                       int passes_below) const {
  const Round& round = tables.round();
  const auto entry = static_cast<float>(price(tables.subgame()));
  const bool blind_only = cycles_at_floor == 0 && !settling() &&
                          explored < kTuning.floors.blind_only_share * to_explore();
  std::array<Prices, 2> both;
  both[seat(kept)] = {.grows = !settling(),
                      .entry = entry,
                      .policy = kTuning.kept,
                      .may_start = floor.starts(round, blind_only),
                      .lowest_raise = floor.rung};
  if (is_subgame_start(tables.subgame())) {
    both[seat(kept)].policy.safe_factor = kTuning.subgame_start.kept_safe_factor;
  }
  both[seat(other(kept))] = {.grows = true,
                             .entry = settling() ? kTuning.price.settling_discount * entry : entry,
                             .policy = kTuning.adversary,
                             .may_start = Floor{.rung = passes_below}.starts(round, false),
                             .lowest_raise = passes_below};
  // An entry that goes takes with it what the kept player has learnt to deter it.
  if (settling()) both[seat(other(kept))].policy.idle_epochs = kHeld;
  return both;
}

EpochPlan Schedule::next_epoch(const Subgame& subgame, Player kept) const {
  const Round& round = subgame.round();
  constexpr auto kEpochs = kTuning.epochs;
  const double early =
      std::min({kEpochs.usual, kEpochs.per_root_of_hands * std::sqrt(mean_hands(round)),
                kEpochs.shortest + (kEpochs.share * iterations)});
  const double length = std::clamp(kEpochs.late_share * iterations, early, kEpochs.longest);
  std::array<double, 2> regret_powers{};
  regret_powers[seat(other(kept))] = kTuning.weights.adversary_regret;
  regret_powers[seat(kept)] = kTuning.weights.kept_regret;
  return {.after = iterations,
          .iterations = static_cast<int>(std::ceil(length)),
          .regret_powers = regret_powers,
          .average_power = kTuning.weights.average,
          .least_played = static_cast<float>(kTuning.price.least_played * price(subgame))};
}

void Schedule::count(Player kept, const EpochPlan& epoch_plan, const EpochResult& result) {
  iterations += epoch_plan.iterations;
  work += result.work;
  cycle_work += result.work;
  if (!settling()) explored += epoch_plan.iterations;
  // Settling loses value for want of new entries, and the floor is not to blame for that.
  const double gain = (kept == Player::kOpener ? 1 : -1) * (result.value - value);
  if (settling() && gain < 0) return;
  const bool is_first = cycle_work == result.work && cycles_at_floor == 0;
  value += (is_first ? 1 : result.average_share) * (result.value - value);
}

bool Schedule::certificate_is_due() const {
  const double since = cycle_work - certified_at;
  if (settling()) {
    return since * kCycles.certificates_per_settling >= settling_share() * settling_from;
  }
  // An exploring average may beat the first guess or a start, but not that of an earlier cycle.
  const bool follows_start = cycles_at_floor == 0 && began_at > 0;
  return (is_first_cycle() || follows_start) && since >= certified_at;
}

void Schedule::count_certificate(double newly_secured) {
  secured = std::max(secured, newly_secured);
  certified_at = cycle_work;
}

double Schedule::to_explore() const {
  return kCycles.first_iterations * std::pow(kCycles.growth, cycles);
}

bool Schedule::should_settle(double work_left, double target) const {
  if (settling()) return false;
  const bool meets_loose_target =
      is_first_cycle() && explored >= std::max(kCycles.least_iterations, iterations_to(target));
  const bool as_planned = explored >= to_explore() || meets_loose_target;
  // With no room for a longer cycle after this one, this one takes the rest.
  const bool another_fits = work_left > (settling_share() + kCycles.growth) * cycle_work;
  return (as_planned && another_fits) || is_cut_short_by(work_left);
}

// Trials die out no sooner after a short cycle.
double Schedule::settling_share() const {
  return std::min(kCycles.settling_share * (explored + 1) / (explored + 1 - began_at),
                  kCycles.longest_settling);
}

bool Schedule::has_settled() const {
  return settling() && certified_at >= (1 + settling_share()) * settling_from;
}

bool Schedule::is_cut_short_by(double work_left) const {
  if (settling()) return has_settled() && !should_start_cycle(work_left);
  return work_left <= settling_share() * cycle_work;
}

double Schedule::worth(Player kept) const {
  if (work == 0) return kNothing;
  // A tree that is still growing says less than the last cycle's did.
  return settling() || last_worth == kNothing ? own_value(kept) : last_worth;
}

// Each run's play is worth about what its floor allows. So the floors lose what lies between the
// two runs' play, and too few iterations what lies between a run's play and its bound.
Schedule::Plan Schedule::plan(const Subgame& subgame, Player kept, Floor floor,
                              const Aims& aims) const {
  constexpr auto kModel = kTuning.forecast;
  const double own = own_value(kept);
  const double both_floors = std::max(0.0, -std::max(aims.their_worth, aims.their_bound) - own);
  Forecast forecast{.floor_loss = both_floors / 2,
                    .unsettled = std::max(own - secured, 1e-12),
                    .explored = explored,
                    .iteration_work = settling_from / std::max(explored - began_at, 1.0)};
  const double gap = std::min(-aims.their_bound - secured, both_floors + (2 * forecast.unsettled));
  if (cycles_at_floor == 0) {
    forecast.floor_loss =
        std::clamp(own - last_worth, kModel.least_share_of_loss * both_floors, both_floors / 2);
  }
  forecast.floor_loss *= std::min(1.0, aims.below_floor / kTuning.floors.full_use);

  std::vector<Floor> floors{floor};
  std::vector<int> steps{0};
  while (aims.may_lower_floor && steps.back() < kModel.most_rungs) {
    const Floor lower = floors.back().lowered(subgame, kept);
    if (lower == floors.back()) break;
    steps.push_back(steps.back() + (lower.blind > floors.back().blind ? kModel.blind_rungs : 1));
    floors.push_back(lower);
  }
  if (steps.size() == 1) forecast.unsettled += std::exchange(forecast.floor_loss, 0);

  const double share = std::min(kModel.least_cut, kModel.margin * aims.wanted_gap / gap);
  const Forecast::Cycle cycle = forecast.next(steps, share, aims.work_left);
  return {.floor = floors[std::ranges::find(steps, cycle.rungs) - steps.begin()],
          .explored = cycle.explored,
          .work = cycle.work,
          .meets_target =
              gap * cycle.error <= aims.wanted_gap * (forecast.floor_loss + forecast.unsettled)};
}

void Schedule::start_cycle(Player kept, double until) {
  cycles = cycles_to_explore(until);
  ++cycles_at_floor;
  cycle_work = settling_from = certified_at = 0;
  began_at = explored;
  last_worth = own_value(kept);
  secured = kNothing;
}

void Schedule::change_floor() {
  *this = {.work = work, .cycles = cycles, .last_worth = last_worth};
}

}  // namespace dudo::cfr
