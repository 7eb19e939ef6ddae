#include "cfr/run.hpp"

#include <algorithm>

#include "cfr/average.hpp"

namespace dudo::cfr {

Run::Run(const Tables& tables, Player kept, Floor floor)
    : tables_(tables),
      kept_(kept),
      floor_(floor),
      engine_(tables, GrowingTree::seed(tables, kept, floor.lowest())) {}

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

  Step done{
      .iterations = stretch.iterations, .work = result.work, .certified = {}, .hurried = hurried};
  if (work_left < last_steps || schedule_.certificate_is_due()) {
    const bool finely = gap(outlook.bounds) <= kTuning.storing.fine_gap * tables_.payoff_range();
    done.certified = certify_average(finely, team, poll);
  }
  plan(outlook, work_left);
  return done;
}

void Run::plan(const Outlook& outlook, double work_left) {
  const bool crowded = engine_.bytes() > kTuning.cycles.crowded * outlook.memory_limit;
  if (schedule_.should_settle(work_left) || (crowded && !schedule_.settling())) {
    schedule_.settle(/*early=*/false);
    crowded_by_ = crowded ? outlook.memory_limit : 0;
  } else if (outlook.target > 0 &&
             schedule_.should_settle_early(gap(outlook.bounds) / 2 / outlook.target)) {
    schedule_.settle(/*early=*/true);
  } else if (outlook.memory_limit > crowded_by_ && schedule_.should_start_cycle(work_left)) {
    const Floor next = schedule_.start_cycle(tables_.subgame(), kept_, floor_,
                                             outlook.may_lower_floor, gap(outlook.bounds));
    if (next == floor_) return;
    engine_ = Engine(tables_, GrowingTree::seed(tables_, kept_, next.lowest()));
    floor_ = next;
    needs_reshaping_ = false;
  }
}

bool Run::is_full(double memory_limit) const {
  return engine_.bytes() > memory_limit || (memory_limit <= crowded_by_ && schedule_.has_settled());
}

std::optional<Certified> Run::wind_up(Team& team, const Poll& poll) {
  engine_.shrink();
  if (schedule_.certified_at == schedule_.cycle_work) return std::nullopt;
  return certify_average(/*finely=*/false, team, poll);
}

std::array<Prices, 2> Run::prices() const {
  const Round& round = tables_.round();
  const auto entry = static_cast<float>(schedule_.price(tables_.subgame()));
  const bool settling = schedule_.settling();
  const bool blind_only = schedule_.explored < kTuning.floors.blind_only_iterations;
  std::array<Prices, 2> both;
  both[seat(kept_)] = {.grows = !settling,
                       .entry = entry,
                       .appetite = kTuning.kept,
                       .may_start = floor_.starts(round, blind_only),
                       .lowest_raise = floor_.rung};
  if (schedule_.is_brief(tables_.subgame())) {
    both[seat(kept_)].appetite.node_factor = kTuning.brief.kept_node_factor;
  }
  both[seat(other(kept_))] = {.grows = true,
                              .entry = settling ? kTuning.price.settling_discount * entry : entry,
                              .appetite = kTuning.adversary,
                              .may_start = Floor{.rung = tree().floor}.starts(round, false),
                              .lowest_raise = tree().floor};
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
