#include "cfr/engine.hpp"

#include <algorithm>
#include <cmath>

namespace dudo::cfr {

StretchResult Engine::iterate(const Stretch& stretch, const Poll& poll) {
  const Discounts& discounts = stretch.discounts;
  const double end = stretch.after + stretch.iterations;
  epoch_.begin(*tables_, tree_);
  for (int done = 1; done <= stretch.iterations; ++done) {
    if (poll) poll(0);
    const double weight = std::pow(stretch.after + done, discounts.alpha);
    const double discount = std::pow(weight / (weight + 1), discounts.regret_power);
    epoch_.iterate(*tables_, {.discount = static_cast<float>(discount),
                              .negative = discounts.negative_regret});
  }
  epoch_.end(*tables_, tree_, mean_reach_);

  const auto share = [&](double power) {
    return static_cast<float>(1 - std::pow(stretch.after / end, power));
  };
  absorb(share(discounts.recent_power), share(discounts.average_power), stretch.least_played);
  const double reshaping =
      kTuning.epochs.reshaping_cost * static_cast<double>(tree_.entries.size());
  return {.work = (stretch.iterations * epoch_.cost()) + reshaping,
          .value = epoch_.value(*tables_),
          .average_share = share(discounts.average_power)};
}

double Engine::bytes() const {
  constexpr auto kMemory = kTuning.memory;
  const int row =
      tables_->padded_hands(Player::kOpener) + tables_->padded_hands(Player::kResponder);
  return (kMemory.per_entry * static_cast<double>(tree_.entries.size())) +
         ((kMemory.per_node + (kMemory.wishes_per_node * row)) * tree_.size());
}

// Folds the epoch's mean reach into the running means. It is negative for the entries that were not
// live, whose owners kept playing their last mix.
void Engine::absorb(float recent_share, float average_share, float least_played) {
  constexpr float kLeastShare = kTuning.price.least_played_share;
  const Tables& tables = *tables_;
  GrowingTree& tree = tree_;
  const std::span<float> mean_reach = mean_reach_;
  std::array<std::vector<float>, 2> arriving;
  for (const Player player : kPlayers) {
    const float* odds = tables.odds(player);
    arriving[seat(player)].assign(odds, odds + tables.round().hands(player).size());
  }
  std::vector<NodeId> parent_of(tree.size());
  NodeId loaded = 0;
  tree.for_each_node([&](NodeId node, NodeId parent, int depth) {
    parent_of[node] = parent;
    if (tree.entries_of(node).empty()) return;
    std::vector<float>& before = arriving[seat(player_after(depth - 1))];
    if (parent_of[parent] != loaded) {
      loaded = parent_of[parent];
      for (auto at = tree.nodes[loaded].first_entry; at != tree.nodes[loaded + 1].first_entry;
           ++at) {
        before[tree.entries[at].hand] = mean_reach[at];
      }
    }
    for (auto at = tree.nodes[node].first_entry; at != tree.nodes[node + 1].first_entry; ++at) {
      Entry& entry = tree.entries[at];
      if (mean_reach[at] < 0) mean_reach[at] = before[entry.hand] * entry.probability;
      const float reach = mean_reach[at];
      entry.recent += recent_share * (reach - entry.recent);
      entry.average += average_share * (reach - entry.average);
      if (entry.idle == kHeld) continue;
      const bool played = reach > std::max(least_played, kLeastShare * before[entry.hand]);
      entry.idle = played ? 0 : std::min(entry.idle + 1, kHeld - 1);
    }
  });
}

}  // namespace dudo::cfr
