#include "cfr/epoch.hpp"

#include <algorithm>
#include <numeric>

#include "cfr/tuning.hpp"

namespace dudo::cfr {

void Epoch::Workspace::fit(const Shard& shard) {
  work.resize(std::max(work.size(), shard.slots()));
  masses.resize(std::max(masses.size(), shard.nodes()));
}

void Epoch::begin(const KernelTables& tables, const GrowingTree& tree, const KnownGains* known,
                  ThreadPool& pool, const Poll& poll) {
  constexpr auto kShards = kTuning.shards;
  iterations_ = 0;
  value_sum_ = 0;
  // Each player has just been answered, so only the mean of their two values is fair. But known
  // gains would count toward the kept player's.
  openers_share_ = known == nullptr ? 0.5 : seat(known->kept);
  const std::size_t largest = std::max(kShards.entries, tree.entries.size() / kShards.most);
  const bool is_small = tree.entries.size() < kShards.least * largest;
  const std::vector<NodeId> cuts = trunk_.lay_out_trunk(tables, tree, known, [&](NodeId node) {
    return !is_small && tree.size_below(node) <= largest;
  });
  trunk_workspace_.fit(trunk_);
  trunk_reach_.resize(trunk_.slots());

  std::vector<std::vector<NodeId>> groups;
  std::size_t room = 0;
  for (const NodeId cut : cuts) {
    const std::size_t size = tree.size_below(trunk_.source(cut));
    if (size > room) {
      groups.emplace_back();
      room = largest;
    }
    groups.back().push_back(cut);
    room -= size;
  }
  branches_.clear();
  branches_.resize(groups.size());
  workspaces_.resize(pool.size());
  pool.for_each(
      groups.size(),
      [&](std::size_t at, int /*place*/) {
        branches_[at].shard.lay_out_below(tables, tree, known, trunk_, groups[at]);
      },
      poll);
}

void Epoch::iterate(const KernelTables& tables, std::array<float, 2> discounts, ThreadPool& pool) {
  value_sum_ += update(tables, Player::kOpener, discounts[0], pool) * openers_share_;
  value_sum_ -= update(tables, Player::kResponder, discounts[1], pool) * (1 - openers_share_);
  ++iterations_;
}

double Epoch::update(const KernelTables& tables, Player player, float discount, ThreadPool& pool) {
  const Player opponent = other(player);
  float* gains = trunk_workspace_.work.data();
  trunk_.propagate_reach(opponent, tables.odds(opponent), trunk_reach_.data());
  pool.for_each(1 + branches_.size(), [&](std::size_t task, int place) {
    if (task == 0) {
      trunk_.find_gains(tables, player, trunk_reach_.data(), trunk_workspace_.masses.data(), gains);
      return;
    }
    auto& [shard, inlet_gains] = branches_[task - 1];
    Workspace& workspace = workspaces_[place];
    workspace.fit(shard);
    float* work = workspace.work.data();
    shard.propagate_reach(opponent, trunk_reach_.data(), work);
    shard.find_gains(tables, player, work, workspace.masses.data(), work);
    shard.match_regrets(player, discount, work);
    inlet_gains.assign(work, work + shard.inputs(player).size());
  });
  for (const auto& [shard, inlet_gains] : branches_) {
    const auto slots = shard.inputs(player);
    for (std::size_t at = 0; at < slots.size(); ++at) gains[slots[at]] += inlet_gains[at];
  }
  trunk_.match_regrets(player, discount, gains);
  return std::inner_product(gains, gains + tables.side(player).hands, tables.odds(player), 0.0);
}

double Epoch::cost() const {
  double total = trunk_.cost();
  for (const Branch& branch : branches_) total += branch.shard.cost();
  return total;
}

void Epoch::end(GrowingTree& tree, std::vector<float>& mean_reach, ThreadPool& pool) {
  mean_reach.assign(tree.entries.size(), -1);
  pool.for_each(1 + branches_.size(), [&](std::size_t task, int /*place*/) {
    const Shard& shard = task == 0 ? trunk_ : branches_[task - 1].shard;
    shard.write_back(tree, 1.0F / static_cast<float>(iterations_), mean_reach);
  });
  branches_.clear();
}

}  // namespace dudo::cfr
