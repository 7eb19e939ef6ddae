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

}  // namespace

Schedule Schedule::after_start(double error) {
  constexpr auto kStart = kTuning.start;
  const double age = kCycles.first_iterations *
                     std::pow(kStart.first_error / error, 1 / kTuning.forecast.early_convergence);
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

float Schedule::trust() const {
  const auto age = static_cast<float>(explored / kTuning.price.trusting_after);
  return std::clamp(age * age, kTuning.price.least_trust, 1.0F);
}

std::array<Prices, 2> Schedule::prices(const KernelTables& tables, Player kept, Floor floor,
                                       int passes_below) const {
  const Round& round = tables.round();
  const auto entry = static_cast<float>(price(tables.subgame()));
  const bool blind_only = began_at < kTuning.floors.blind_only_iterations;
  std::array<Prices, 2> both;
  both[seat(kept)] = {.grows = !settling(),
                      .entry = entry,
                      .policy = kTuning.kept,
                      .trust = trust(),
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
  if (settling()) both[seat(other(kept))].policy.idle_epochs = kTuning.price.settling_idle_epochs;
  return both;
}

EpochPlan Schedule::next_epoch(const Subgame& subgame) const {
  const Round& round = subgame.round();
  constexpr auto kEpochs = kTuning.epochs;
  const double early =
      std::min({kEpochs.usual, kEpochs.per_root_of_hands * std::sqrt(mean_hands(round)),
                kEpochs.shortest + (kEpochs.share * iterations)});
  const double length = std::clamp(kEpochs.late_share * iterations, early, kEpochs.longest);
  return {.after = iterations,
          .iterations = static_cast<int>(std::ceil(length)),
          .discounts = settling() ? kTuning.settling : kTuning.exploring,
          .least_played = static_cast<float>(price(subgame))};
}

void Schedule::count(const EpochPlan& epoch_plan, const EpochResult& result) {
  iterations += epoch_plan.iterations;
  work += result.work;
  cycle_work += result.work;
  if (settling()) return;
  explored += epoch_plan.iterations;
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

bool Schedule::should_settle(double work_left) const {
  if (settling()) return false;
  const bool as_planned = explored >= kCycles.first_iterations * std::pow(kCycles.growth, cycles);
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

bool Schedule::has_lost_by_floor(const KernelTables& tables, Player kept, double gap) const {
  if (cycles_at_floor > 0 || explored < kCycles.first_iterations) return false;
  const double growing =
      kTuning.floors.blind_patience * tables.payoff_range() / 2 *
      std::pow(kCycles.first_iterations / explored, kTuning.forecast.early_convergence);
  return own_value(kept) < last_worth - gap - growing;
}

// Each run's play is worth about what its floor allows. So the floors lose what lies between the
// two runs' play, and too few iterations what lies between a run's play and its bound.
Schedule::Plan Schedule::plan(const Subgame& subgame, Player kept, Floor floor,
                              const Aims& aims) const {
  constexpr auto kModel = kTuning.forecast;
  const double own = own_value(kept);
  const double both_floors =
      std::max(0.0, std::min(-aims.their_worth - own, aims.gap - (own - secured)));
  Forecast forecast{
      .floor_loss = both_floors / 2,
      .unsettled = std::max({own - secured, kModel.least_unsettled * both_floors, 1e-12}),
      .explored = explored,
      .iteration_work = settling_from / std::max(explored - began_at, 1.0)};
  const double gap = std::min(aims.gap, both_floors + (2 * forecast.unsettled));
  if (cycles_at_floor == 0) {
    forecast.floor_loss =
        std::clamp(own - last_worth, kModel.least_share_of_loss * both_floors, both_floors / 2);
  }

  std::vector<Floor> floors{floor};
  std::vector<int> steps{0};
  while (aims.may_lower_floor && steps.back() < kModel.most_rungs) {
    const Floor lower = floors.back().lowered(subgame, kept);
    if (lower == floors.back()) break;
    steps.push_back(steps.back() + (lower.blind > floors.back().blind ? kModel.most_rungs : 1));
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

void Schedule::start_cycle(Player kept, double to_explore) {
  cycles = cycles_to_explore(to_explore);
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
