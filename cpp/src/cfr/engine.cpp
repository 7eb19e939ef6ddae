#include "cfr/engine.hpp"

#include <algorithm>
#include <cmath>

namespace dudo::cfr {
namespace {

/// Folds an epoch's mean reach into the running means. It is negative for the entries that were not
/// live, whose owners kept playing their last mix.
struct MeanUpdater {
  GrowingTree& tree;
  std::span<float> mean_reach;
  float recent_share;
  float average_share;
  float least_played;

  void absorb_all(const KernelTables& tables, ThreadPool& pool) const {
    constexpr NodeId kNodesPerTask = 256;
    const NodeId first_reply = tree.nodes[1].first_child;
    absorb(1, first_reply, tables.odds(Player::kOpener));
    absorb(first_reply, tree.nodes[first_reply].first_child, tables.odds(Player::kResponder));
    const int hands =
        std::max(tables.padded_hands(Player::kOpener), tables.padded_hands(Player::kResponder));
    // Two levels at a time, since each rests on the one before the last.
    for (NodeId first = 1, end = 0; first < tree.size(); first = end) {
      end = below(below(first));
      pool.for_each((end - first + kNodesPerTask - 1) / kNodesPerTask, [&](std::size_t task, int) {
        std::vector<float> arriving(hands);
        const auto from = static_cast<NodeId>(first + (task * kNodesPerTask));
        for (NodeId node = from; node < std::min(from + kNodesPerTask, end); ++node) {
          absorb_next_claims(node, arriving.data());
        }
      });
    }
  }

  [[nodiscard]] NodeId below(NodeId node) const { return tree.nodes[node].first_child; }

  void absorb_next_claims(NodeId node, float* arriving) const {
    const NodeId first = below(below(node));
    const NodeId end = below(below(node + 1));
    if (first == end) return;
    for (auto at = tree.nodes[node].first_entry; at != tree.nodes[node + 1].first_entry; ++at) {
      arriving[tree.entries[at].hand] = mean_reach[at];
    }
    absorb(first, end, arriving);
  }

  void absorb(NodeId first, NodeId end, const float* arriving) const {
    for (auto at = tree.nodes[first].first_entry; at != tree.nodes[end].first_entry; ++at) {
      Entry& entry = tree.entries[at];
      if (mean_reach[at] < 0) mean_reach[at] = arriving[entry.hand] * entry.probability;
      const float reach = mean_reach[at];
      entry.recent += recent_share * (reach - entry.recent);
      entry.average += average_share * (reach - entry.average);
      if (entry.idle == kHeld) continue;
      entry.idle = reach > least_played ? 0 : std::min(entry.idle + 1, kHeld - 1);
    }
  }
};

}  // namespace

EpochResult Engine::iterate(const EpochPlan& epoch_plan, ThreadPool& pool, const Poll& poll,
                            const KnownGains* known) {
  const double end = epoch_plan.after + epoch_plan.iterations;
  epoch_.begin(*tables_, tree_, known, pool, poll);
  for (int done = 1; done <= epoch_plan.iterations; ++done) {
    if (poll) poll(0);
    const double remembered = 1 - (1 / (epoch_plan.after + done + 1));
    const auto discount = [&](Player player) {
      return static_cast<float>(std::pow(remembered, epoch_plan.regret_powers[seat(player)]));
    };
    epoch_.iterate(*tables_, {discount(Player::kOpener), discount(Player::kResponder)}, pool);
  }
  const double cost = epoch_.cost();
  epoch_.end(tree_, mean_reach_, pool);

  const auto share = [&](double power) {
    return static_cast<float>(1 - std::pow(epoch_plan.after / end, power));
  };
  const MeanUpdater absorber{.tree = tree_,
                             .mean_reach = mean_reach_,
                             .recent_share = share(kTuning.weights.recent),
                             .average_share = share(epoch_plan.average_power),
                             .least_played = epoch_plan.least_played};
  absorber.absorb_all(*tables_, pool);
  const double reshaping =
      kTuning.epochs.reshaping_cost * static_cast<double>(tree_.entries.size());
  return {.work = (epoch_plan.iterations * cost) + reshaping,
          .value = epoch_.value(*tables_),
          .average_share = share(epoch_plan.average_power)};
}

double Engine::bytes() const {
  constexpr auto kMemory = kTuning.memory;
  const int row =
      tables_->padded_hands(Player::kOpener) + tables_->padded_hands(Player::kResponder);
  return (kMemory.per_entry * static_cast<double>(tree_.entries.size())) +
         ((kMemory.per_node + (kMemory.candidate_rows_per_node * row)) * tree_.size());
}

}  // namespace dudo::cfr
