#include "cfr/joint_run.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cfr/average.hpp"
#include "cfr/floor.hpp"
#include "dudo/strategy/strategy.hpp"

namespace dudo::cfr {

constexpr auto kJoint = kTuning.joint;

bool JointRun::suits(const KernelTables& tables) {
  if (!tables.is_plain()) return false;
  const Round& round = tables.round();
  const int hands =
      std::max(round.hands(Player::kOpener).size(), round.hands(Player::kResponder).size());
  return hands * count_histories(round.spots()) <= kJoint.most_entries;
}

JointRun::JointRun(const KernelTables& tables)
    : tables_(tables), engine_(tables, GrowingTree::shallow(tables.round(), kJoint.first_claims)) {}

void JointRun::step(BestBounds& best_bounds, const Limits& limits, const Poll& poll) {
  const Round& round = tables_.round();
  ThreadPool alone;
  const Prices prices{.grows = true,
                      .entry = kJoint.price,
                      .policy = kJoint.policy,
                      .may_start = Floor{}.starts(round, false),
                      .lowest_raise = 0};
  if (iterations_ > 0) engine_.reshape({prices, prices}, alone, poll);

  const auto length = std::min<std::uint64_t>(kJoint.epoch_length, limits.iterations - iterations_);
  const EpochPlan epoch_plan{.after = static_cast<double>(iterations_),
                             .iterations = static_cast<int>(length),
                             .regret_powers = {kJoint.regret_power, kJoint.regret_power},
                             .average_power = kJoint.average_power,
                             .least_played = 0};
  work_ += engine_.iterate(epoch_plan, alone, poll).work;
  iterations_ += length;

  const auto done = static_cast<double>(iterations_);
  const bool is_last = iterations_ == limits.iterations || work_ >= limits.work || is_finished();
  if (!is_last && done < certificate_due_) return;
  const Rounding rounding{.bits = kTuning.storing.coarse_bits, .least_reach = 0};
  for (const Player owner : kPlayers) {
    best_bounds.offer(
        {tables_, owner, average_strategy(engine_.tree(), tables_, owner, rounding), alone});
  }
  const double excess = best_bounds.bounds().exploitability() / limits.target;
  certificate_due_ = done * std::min(kJoint.longest_wait, std::pow(excess, 1 / kJoint.convergence));
}

bool JointRun::is_finished() const {
  return std::cmp_greater_equal(iterations_, kJoint.iterations);
}

}  // namespace dudo::cfr
