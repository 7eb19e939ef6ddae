#include "cfr/run.hpp"

#include <algorithm>
#include <utility>

#include "cfr/average.hpp"
#include "cfr/graft.hpp"

namespace dudo::cfr {

Run::Run(const Tables& tables, Player kept, Floor floor)
    : tables_(tables),
      kept_(kept),
      floor_(floor),
      engine_(tables, GrowingTree::seed(tables, kept, floor.lowest())) {}

void Run::start_from(const Strategy& start, Floor floor, double error) {
  engine_ = Engine(tables_, graft(tables_, kept_, floor, start));
  floor_ = floor;
  schedule_ = Schedule::after_start(error);
}

Run::Step Run::step(const Outlook& outlook, Team& team, const Poll& poll) {
  if (needs_reshaping_) engine_.reshape(prices(), team, poll);
  needs_reshaping_ = false;

  Stretch stretch = schedule_.next_stretch(tables_.subgame());
  stretch.iterations =
      static_cast<int>(std::min<std::uint64_t>(stretch.iterations, outlook.iterations_left));
  const StretchResult result = engine_.iterate(stretch, team, poll);
  schedule_.count(stretch, result);
  needs_reshaping_ = true;

  const double steps_left = static_cast<double>(outlook.iterations_left) / stretch.iterations;
  const double last_steps = kTuning.cycles.last_steps * result.work;
  const double time_left = outlook.work_in_time - result.work;
  double work_left = std::min(outlook.work_left, steps_left * result.work) - result.work;
  const bool hurried =
      time_left < work_left && (time_left < last_steps || schedule_.is_cut_short_by(time_left));
  if (hurried) work_left = time_left;

  Report report{.iterations = stretch.iterations, .work = result.work, .worth = worth()};
  if (work_left < last_steps || schedule_.certificate_is_due()) {
    const bool finely = gap(outlook.bounds) <= kTuning.storing.fine_gap * tables_.payoff_range();
    report.certified = certify_average(finely, team, poll);
  }
  const bool planned_by_time = plan(outlook, work_left, time_left);
  return {.report = std::move(report), .hurried = hurried || planned_by_time};
}

bool Run::plan(const Outlook& outlook, double work_left, double time_left) {
  const bool crowded = engine_.bytes() > kTuning.cycles.crowded * outlook.memory_limit;
  if (floor_.blind != kNoRung && schedule_.has_lost_by_floor(tables_, kept_, gap(outlook.bounds))) {
    change_floor(floor_.without_blind());
  } else if (schedule_.should_settle(work_left) || (crowded && !schedule_.settling())) {
    schedule_.settle();
    crowded_by_ = crowded ? outlook.memory_limit : 0;
  } else if (outlook.memory_limit > crowded_by_ && schedule_.should_start_cycle(work_left)) {
    const auto within = [&](double work) {
      return schedule_.plan(tables_.subgame(), kept_, floor_,
                            {.gap = gap(outlook.bounds),
                             .their_worth = outlook.their_worth,
                             .wanted_gap = 2 * outlook.target,
                             .work_left = work,
                             .may_lower_floor = outlook.may_lower_floor});
    };
    Schedule::Plan next = within(work_left);
    const double cycles = next.meets_target ? 1 : kTuning.forecast.least_cycles_in_time;
    const bool hurried = time_left < std::min(cycles * next.work, work_left);
    if (hurried) next = within(time_left);
    schedule_.start_cycle(kept_, next.explored);
    if (next.floor != floor_) change_floor(next.floor);
    return hurried;
  }
  return false;
}

void Run::change_floor(Floor floor) {
  engine_ = Engine(tables_, GrowingTree::seed(tables_, kept_, floor.lowest()));
  floor_ = floor;
  schedule_.change_floor();
  needs_reshaping_ = false;
}

bool Run::is_full(double memory_limit) const {
  return engine_.bytes() > memory_limit || (memory_limit <= crowded_by_ && schedule_.has_settled());
}

Report Run::wind_up(Team& team, const Poll& poll) {
  engine_.shrink();
  Report report{.iterations = 0, .work = 1, .worth = worth()};
  if (schedule_.certified_at != schedule_.cycle_work) {
    report.certified = certify_average(/*finely=*/false, team, poll);
  }
  return report;
}

std::array<Prices, 2> Run::prices() const {
  const Round& round = tables_.round();
  const auto entry = static_cast<float>(schedule_.price(tables_.subgame()));
  const bool settling = schedule_.settling();
  const bool blind_only = schedule_.began_at < kTuning.floors.blind_only_iterations;
  std::array<Prices, 2> both;
  both[seat(kept_)] = {.grows = !settling,
                       .entry = entry,
                       .appetite = kTuning.kept,
                       .trust = schedule_.trust(),
                       .may_start = floor_.starts(round, blind_only),
                       .lowest_raise = floor_.rung};
  if (schedule_.is_brief(tables_.subgame())) {
    both[seat(kept_)].appetite.safe_factor = kTuning.brief.kept_safe_factor;
  }
  both[seat(other(kept_))] = {.grows = true,
                              .entry = settling ? kTuning.price.settling_discount * entry : entry,
                              .appetite = kTuning.adversary,
                              .may_start = Floor{.rung = tree().floor}.starts(round, false),
                              .lowest_raise = tree().floor};
  if (settling) both[seat(other(kept_))].appetite.idle_epochs = kTuning.price.settling_idle_epochs;
  return both;
}

double Run::gap(Bounds others) const {
  return kept_ == Player::kOpener ? others.upper - std::max(others.lower, secured_)
                                  : std::min(others.upper, -secured_) - others.lower;
}

Certified Run::certify_average(bool finely, Team& team, const Poll& poll) {
  constexpr auto kStoring = kTuning.storing;
  const Rounding rounding{.bits = finely ? kStoring.fine_bits : kStoring.coarse_bits,
                          .least_reach = kStoring.least_reach * schedule_.price(tables_.subgame())};
  Certified certified(tables_, kept_, average_strategy(engine_.tree(), tables_, kept_, rounding),
                      team, poll);
  schedule_.count_certificate(certified.secured);
  secured_ = std::max(secured_, certified.secured);
  return certified;
}

}  // namespace dudo::cfr
