#include "cfr/run.hpp"

#include <algorithm>
#include <utility>

#include "cfr/average.hpp"
#include "cfr/warm_start.hpp"

namespace dudo::cfr {

Run::Run(const KernelTables& tables, Player kept, Floor floor)
    : tables_(tables),
      kept_(kept),
      floor_(floor),
      engine_(tables, GrowingTree::initial(tables, kept, floor.lowest())) {}

void Run::start_from(const Strategy& start, Floor floor, double error) {
  engine_ = Engine(tables_, warm_start(tables_, kept_, floor, start));
  floor_ = floor;
  schedule_ = Schedule::after_start(error);
}

Run::Step Run::step(const StepBudget& budget, ThreadPool& pool, const Poll& poll) {
  if (needs_reshaping_) {
    engine_.reshape(schedule_.prices(tables_, kept_, floor_, tree().floor), pool, poll);
  }
  needs_reshaping_ = false;

  EpochPlan epoch_plan = schedule_.next_epoch(tables_.subgame(), kept_);
  epoch_plan.iterations =
      static_cast<int>(std::min<std::uint64_t>(epoch_plan.iterations, budget.iterations_left));
  const EpochResult result = engine_.iterate(epoch_plan, pool, poll);
  schedule_.count(kept_, epoch_plan, result);
  needs_reshaping_ = true;

  const double steps_left = static_cast<double>(budget.iterations_left) / epoch_plan.iterations;
  const double last_steps = kTuning.cycles.last_steps * result.work;
  const double time_left = budget.work_in_time - result.work;
  double work_left = std::min(budget.work_left, steps_left * result.work) - result.work;
  const bool clock_driven =
      time_left < work_left && (time_left < last_steps || schedule_.is_cut_short_by(time_left));
  if (clock_driven) work_left = time_left;

  StepReport report{.iterations = epoch_plan.iterations, .work = result.work, .worth = worth()};
  if (work_left < last_steps || schedule_.certificate_is_due()) {
    const bool finely = gap(budget.bounds) <= kTuning.storing.fine_gap * tables_.payoff_range();
    report.certified = certify_average(finely, pool, poll);
  }
  const bool planned_by_time = plan(budget, work_left, time_left);
  return {.report = std::move(report), .clock_driven = clock_driven || planned_by_time};
}

bool Run::plan(const StepBudget& budget, double work_left, double time_left) {
  const bool nearly_full = engine_.bytes() > kTuning.cycles.nearly_full * budget.memory_limit;
  if (schedule_.should_settle(work_left, budget.target / (tables_.payoff_range() / 2)) ||
      (nearly_full && !schedule_.settling())) {
    schedule_.settle();
    cut_short_at_ = nearly_full ? budget.memory_limit : 0;
  } else if (budget.memory_limit > cut_short_at_ && schedule_.should_start_cycle(work_left)) {
    const auto within = [&](double work) {
      return schedule_.plan(
          tables_.subgame(), kept_, floor_,
          {.their_bound = kept_ == Player::kOpener ? -budget.bounds.upper : budget.bounds.lower,
           .their_worth = budget.their_worth,
           .wanted_gap = 2 * budget.target,
           .work_left = work,
           .below_floor = openings_below_floor(),
           .may_lower_floor = budget.may_lower_floor});
    };
    Schedule::Plan next = within(work_left);
    const double cycles = next.meets_target ? 1 : kTuning.forecast.least_cycles_in_time;
    const bool clock_driven = time_left < std::min(cycles * next.work, work_left);
    if (clock_driven) next = within(time_left);
    schedule_.start_cycle(kept_, next.explored);
    if (next.floor != floor_) change_floor(next.floor);
    return clock_driven;
  }
  return false;
}

void Run::change_floor(Floor floor) {
  engine_ = Engine(tables_, GrowingTree::initial(tables_, kept_, floor.lowest()));
  floor_ = floor;
  schedule_.change_floor();
  needs_reshaping_ = false;
}

double Run::openings_below_floor() const {
  if (kept_ == Player::kOpener || !tables_.is_plain()) return 1;
  double reach = 0;
  for (const NodeId child : tree().children(0)) {
    if (rung_of(tree().nodes[child].step) >= floor_.rung) break;
    for (const Entry& entry : tree().entries_of(child)) reach += entry.average;
  }
  return reach;
}

bool Run::is_full(double memory_limit) const {
  return engine_.bytes() > memory_limit ||
         (memory_limit <= cut_short_at_ && schedule_.has_settled());
}

StepReport Run::finish(ThreadPool& pool, const Poll& poll) {
  engine_.shrink();
  StepReport report{.iterations = 0, .work = 1, .worth = worth()};
  if (schedule_.certified_at != schedule_.cycle_work) {
    report.certified = certify_average(/*finely=*/false, pool, poll);
  }
  return report;
}

double Run::gap(Bounds others) const {
  return kept_ == Player::kOpener ? others.upper - std::max(others.lower, secured_)
                                  : std::min(others.upper, -secured_) - others.lower;
}

CertifiedTree Run::certify_average(bool finely, ThreadPool& pool, const Poll& poll) {
  constexpr auto kStoring = kTuning.storing;
  const Rounding rounding{.bits = finely ? kStoring.fine_bits : kStoring.coarse_bits,
                          .least_reach = kStoring.least_reach * schedule_.price(tables_.subgame())};
  CertifiedTree certified(tables_, kept_,
                          average_strategy(engine_.tree(), tables_, kept_, rounding), pool, poll);
  schedule_.count_certificate(certified.secured);
  secured_ = std::max(secured_, certified.secured);
  return certified;
}

}  // namespace dudo::cfr
