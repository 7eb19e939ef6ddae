#include "cfr/full_tree_start.hpp"

#include <algorithm>

#include "cfr/average.hpp"
#include "cfr/floor.hpp"
#include "dudo/strategy/strategy.hpp"

namespace dudo::cfr {

constexpr auto kFullTree = kTuning.full_tree;

bool FullTreeStart::suits(const KernelTables& tables) {
  if (!tables.is_plain()) return false;
  const Round& round = tables.round();
  const int hands =
      std::max(round.hands(Player::kOpener).size(), round.hands(Player::kResponder).size());
  return hands * count_histories(round.spots()) <= kFullTree.most_entries;
}

FullTreeStart::FullTreeStart(const KernelTables& tables)
    : tables_(tables), engine_(tables, GrowingTree::whole(tables.round())) {}

void FullTreeStart::step(BestBounds& best_bounds, const Limits& limits, const Poll& poll) {
  const Round& round = tables_.round();
  ThreadPool alone;
  const Prices prices{.grows = true,
                      .entry = kFullTree.price,
                      .policy = kFullTree.policy,
                      .may_start = Floor{}.starts(round, false),
                      .lowest_raise = 0};
  if (iterations_ > 0) engine_.reshape({prices, prices}, alone, poll);

  const auto length =
      std::min<std::uint64_t>(kFullTree.epoch_length, limits.iterations - iterations_);
  const EpochPlan epoch_plan{.after = static_cast<double>(iterations_),
                             .iterations = static_cast<int>(length),
                             .discounts = kFullTree.discounts,
                             .least_played = 0};
  work_ += engine_.iterate(epoch_plan, alone, poll).work;
  iterations_ += length;

  const bool last = iterations_ == limits.iterations || work_ >= limits.work;
  if (last || iterations_ > std::uint64_t{kFullTree.uncertified_epochs} * kFullTree.epoch_length) {
    const Rounding rounding{.bits = kTuning.storing.coarse_bits, .least_reach = 0};
    for (const Player owner : kPlayers) {
      best_bounds.offer(
          {tables_, owner, average_strategy(engine_.tree(), tables_, owner, rounding), alone});
    }
  }
}

bool FullTreeStart::is_finished() const {
  return iterations_ >= std::uint64_t{kFullTree.epochs} * kFullTree.epoch_length;
}

}  // namespace dudo::cfr
