#include "cfr/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dudo::cfr {
namespace {

constexpr auto kCycles = kTuning.cycles;

double mean_hands(const Round& round) {
  return (round.hands(Player::kOpener).size() + round.hands(Player::kResponder).size()) / 2.0;
}

}  // namespace

double Schedule::price(const Subgame& subgame) const {
  const double entry = kTuning.price.entry * (is_brief(subgame) ? kTuning.brief.price_factor : 1);
  const double age = (explored + kTuning.epochs.longest) / kTuning.price.at_iteration;
  return entry / mean_hands(subgame.round()) * std::pow(age, -kTuning.price.decay);
}

Stretch Schedule::next_stretch(const Subgame& subgame) const {
  const Round& round = subgame.round();
  constexpr auto kEpochs = kTuning.epochs;
  const double length =
      std::min({kEpochs.longest, kEpochs.per_root_of_hands * std::sqrt(mean_hands(round)),
                kEpochs.shortest + (kEpochs.share * iterations)});
  return {.after = iterations,
          .iterations = static_cast<int>(std::ceil(length)),
          .discounts = settling() ? kTuning.settling : kTuning.exploring,
          .least_played = static_cast<float>(price(subgame))};
}

void Schedule::count(const Stretch& stretch, const StretchResult& result) {
  iterations += stretch.iterations;
  work += result.work;
  cycle_work += result.work;
  if (settling()) return;
  explored += stretch.iterations;
  value += result.average_share * (result.value - value);
}

bool Schedule::certificate_is_due() const {
  const double since = cycle_work - certified_at;
  if (settling()) {
    return since * kCycles.certificates_per_settling >= settling_share() * settling_from;
  }
  // An exploring average beats only the first guess, not that of an earlier cycle.
  return is_first_cycle() && since >= certified_at;
}

void Schedule::count_certificate(double newly_secured) {
  secured = std::max(secured, newly_secured);
  certified_at = cycle_work;
}

bool Schedule::should_settle(double work_left) const {
  if (settling()) return false;
  const bool as_planned = explored >= kCycles.first_iterations * std::pow(kCycles.growth, cycles);
  // With no room for a longer cycle after this one, this one takes the rest.
  const bool another_fits = work_left > (kCycles.settling_share + kCycles.growth) * cycle_work;
  return (as_planned && another_fits) || is_cut_short_by(work_left);
}

bool Schedule::should_settle_early(double shortfall) const {
  const double growth = kCycles.short_margin * shortfall;
  return !settling() && settled_at > 0 && growth <= kCycles.longest_short_growth &&
         explored >= growth * settled_at;
}

void Schedule::settle(bool early) {
  settling_from = certified_at = cycle_work;
  settled_at = explored;
  is_short = early;
}

double Schedule::settling_share() const {
  return is_short ? kCycles.short_settling_share : kCycles.settling_share;
}

bool Schedule::has_settled() const {
  return settling() && certified_at >= (1 + settling_share()) * settling_from;
}

bool Schedule::is_cut_short_by(double work_left) const {
  if (settling()) return has_settled() && !should_start_cycle(work_left);
  return work_left <= kCycles.settling_share * cycle_work;
}

// While both explore, play is worth about what this floor allows the kept player. If the bound is
// near that and the gap is still wide, then the floor is what holds it back.
Floor Schedule::start_cycle(const Subgame& subgame, Player kept, Floor floor, bool may_lower,
                            double gap) {
  constexpr auto kFloors = kTuning.floors;
  const double last_secured = std::exchange(secured, kNothing);
  cycle_work = settling_from = certified_at = 0;
  // A short cycle is too short to judge a floor by, and leaves the plan as it was.
  if (std::exchange(is_short, false)) return floor;

  const double worth = kept == Player::kOpener ? value : -value;
  const double gain = (worth - last_worth) / gap;
  const bool is_new = cycles_at_floor == 0;
  // Go on down while each step pays; otherwise wait until longer cycles stop paying.
  const double to_come = worth - last_secured;
  const bool step_is_due =
      is_new ? gain > kFloors.least_floor_gain : gain < kFloors.least_cycle_gain;
  const bool stalled = (to_come < kFloors.stall * gap && step_is_due) ||
                       (!subgame.is_whole() && to_come < kFloors.exhausted * gap);
  Floor next = floor;
  if (is_new && gain < -1 && floor.blind != kNoRung) {
    next = floor.without_blind();
  } else if (stalled && may_lower) {
    next = floor.lowered(subgame, kept);
  }

  if (next == floor) {
    ++cycles;
    ++cycles_at_floor;
  } else {
    iterations = explored = settled_at = cycles_at_floor = 0;
  }
  last_worth = worth;
  return next;
}

}  // namespace dudo::cfr
